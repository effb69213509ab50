import { copyCell, copyLines } from '../../db/copy.js';
import { MARTS, type Mart } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import type { GoldenRecords } from '../../golden/golden-records.js';
import type { MartRow } from '../../kinds/kind.js';
import { rowsOf } from '../../linkage/groups.js';
import { hash53, mix32 } from '../../normalize/hash.js';
import type { Identified } from './identified.js';
import type { MartIndex } from './mart-index.js';

const PAGE_ROWS = 500_000;

export interface Visibility {
  served: Uint8Array;
  /** Rows whose address is not served. */
  withheld?: Uint8Array;
}

export interface MartChange {
  /** Served before and after, with other content. */
  updatedIds: string[];
  rowsWritten: number;
}

/** Brings a kind's mart, and the tables that follow from it, to the outcome by writing only the rows that differ. */
export async function writeMart(
  client: Client,
  version: number,
  { outcome, identity, clusters }: Identified,
  { served, withheld }: Visibility,
  golden: GoldenRecords,
  indexes: readonly MartIndex[],
): Promise<MartChange> {
  const mart = MARTS[outcome.kind.name];
  const columns = mart.columns.filter((column) => column !== 'content_hash');
  const { ids } = identity;
  const stale = await storedHashes(client, mart, outcome.whole ? undefined : ids.concat(identity.goneIds));
  const allServed = !served.includes(0);
  const membersOf = (cluster: number) =>
    allServed ? rowsOf(clusters, cluster) : rowsOf(clusters, cluster).filter((row) => served[row]);
  const lineOf = (row: MartRow) => {
    let line = '';
    for (const column of columns) line += copyCell(row[column]) + '\t';
    return line;
  };
  const placed = (members: Uint32Array) => (withheld ? members.filter((row) => !withheld[row]) : members);
  // The members count as content: the tables that follow from the mart are made from them too.
  const hashOf = (line: string, members: Uint32Array) => {
    let hash = hash53(line) % 2 ** 52;
    for (const row of members) hash += mix32(outcome.mentions.record[row]) >>> 8;
    return hash;
  };
  const isUnchanged = (cluster: number, storedHash: number) => {
    const members = membersOf(cluster);
    return storedHash === hashOf(lineOf(golden.build(ids[cluster], members)), placed(members));
  };

  const toWrite: number[] = [];
  const updatedIds: string[] = [];
  for (let cluster = 0; cluster < ids.length; cluster++) {
    if (!allServed && membersOf(cluster).length === 0) continue;
    const storedHash = stale.size > 0 ? stale.get(ids[cluster]) : undefined;
    if (storedHash === undefined) toWrite.push(cluster);
    else if (isUnchanged(cluster, storedHash)) stale.delete(ids[cluster]);
    else {
      toWrite.push(cluster);
      updatedIds.push(ids[cluster]);
    }
  }
  if (toWrite.length === 0 && stale.size === 0) return { updatedIds, rowsWritten: 0 };

  if (stale.size > 0) {
    const staleIds = [...stale.keys()];
    for (const index of indexes) await index.retract(client, staleIds);
    await client.query(`delete from ${mart.name} where ${mart.idColumn} = any($1)`, [staleIds]);
  }
  function* lines() {
    for (const cluster of toWrite) {
      const members = membersOf(cluster);
      const row = golden.build(ids[cluster], members);
      const line = lineOf(row);
      yield `${line}${hashOf(line, placed(members))}\n`;
      for (const index of indexes) index.add(row, outcome.mentions, placed(members));
    }
  }
  await copyLines(client, mart.name, [...columns, 'content_hash'], lines());
  for (const index of indexes) await index.write(client, version);
  return { updatedIds, rowsWritten: toWrite.length };
}

async function storedHashes(client: Client, { name, idColumn }: Mart, ids?: string[]): Promise<Map<string, number>> {
  const hashes = new Map<string, number>();
  await client.query(
    `declare stored_hashes cursor for select ${idColumn}, content_hash::float8 from ${name}
     ${ids ? `where ${idColumn} = any($1)` : ''}`,
    ids ? [ids] : [],
  );
  for (let more = true; more;) {
    const text = `fetch ${PAGE_ROWS} from stored_hashes`;
    const { rows } = await client.query<[string, number]>({ text, rowMode: 'array' });
    for (const [id, hash] of rows) hashes.set(id, hash);
    more = rows.length === PAGE_ROWS;
  }
  await client.query('close stored_hashes');
  return hashes;
}
