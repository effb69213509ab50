import { MARTS } from '../db/marts.js';
import type { Queryable } from '../db/pool.js';
import { formatId, ID_COUNT } from '../identity/id.js';
import type { KindName } from '../kinds/fields.js';
import { mix32 } from '../normalize/hash.js';

export interface SampleQuery {
  kind: KindName;
  limit: number;
  minRecords: number;
  /** The same seed draws the same sample. */
  seed?: number;
}

/** Ids are hashes, so those that follow a random one are a random sample, and the mart's key finds them at once. */
export async function sampleIds(db: Queryable, { kind, limit, minRecords, seed }: SampleQuery): Promise<string[]> {
  const { name, idColumn } = MARTS[kind];
  const start = formatId(kind, mix32(seed ?? Math.random() * 2 ** 32) % ID_COUNT);
  const lying = (side: '>=' | '<') =>
    `(select ${idColumn} as id from ${name} where ${idColumn} ${side} $1 and record_count >= $2 order by 1 limit $3)`;
  const { rows } = await db.query<{ id: string }>(`${lying('>=')} union all ${lying('<')} limit $3`, [
    start,
    minRecords,
    limit,
  ]);
  return rows.map((row) => row.id);
}
