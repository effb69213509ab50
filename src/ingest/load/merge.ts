import { z } from 'zod';
import type { Client } from '../../db/pool.js';
import { RAW_COLUMNS } from './write-rows.js';

export const changesSchema = z.object({
  added: z.int().describe('Records with a key that is new.'),
  updated: z.int().describe('Records that take the place of others with the same key.'),
  unchanged: z.int(),
  retired: z.int().describe('Records whose key is gone.'),
  kept_verified: z.int().describe('Records that a snapshot lacks, and that stay because somebody verified them.'),
});
export type Changes = z.infer<typeof changesSchema>;

export const NO_CHANGES: Changes = { added: 0, updated: 0, unchanged: 0, retired: 0, kept_verified: 0 };

export const INCOMING = 'incoming';

export async function createIncoming(client: Client): Promise<void> {
  await client.query(`
    create temp table ${INCOMING} on commit drop as select ${RAW_COLUMNS.join()} from bronze_record with no data`);
}

export const LIVE = 'r.source_id = $1 and r.retired_by_load_id is null';
const KEY_CAME = 'exists (select from incoming i where i.source_pk = r.source_pk)';

// Equal cells are the same row only under the same header.
const RETIRE_CHANGED = `
  update bronze_record r set retired_by_load_id = $2
  where ${LIVE} and ${KEY_CAME} and not exists (
    select from incoming i where i.source_pk = r.source_pk and i.cells = r.cells and r.load_id = any($3))`;
const SAME_HEADER = `
  select array_agg(id) as ids from load where source_id = $1 and header = (select header from load where id = $2)`;
const RETIRE_MISSING = `
  update bronze_record r set retired_by_load_id = $2
  where ${LIVE} and not ${KEY_CAME} and not exists (select from verified_record v where v.record_id = r.id)`;
const COUNT_KEPT = `
  select count(*)::int as count from bronze_record r
  where ${LIVE} and not ${KEY_CAME} and r.id in (select record_id from verified_record)`;
const INSERT_NEW = `
  insert into bronze_record (${RAW_COLUMNS.join()})
  select * from incoming i
  where not exists (select from bronze_record r where ${LIVE} and r.source_pk = i.source_pk and r.cells = i.cells)
  order by file, line`;

/** Brings a source's live records in line with the incoming rows. A row that is unchanged keeps its record. */
export async function mergeIncoming(
  client: Client,
  load: { sourceId: number; loadId: number; records: number; isSnapshot: boolean },
): Promise<Changes> {
  const ids = [load.sourceId, load.loadId];
  const affected = async (sql: string, values: unknown[]) => (await client.query(sql, values)).rowCount ?? 0;
  const sameHeader = await client.query<{ ids: number[] }>(SAME_HEADER, ids);
  const changed = await affected(RETIRE_CHANGED, [...ids, sameHeader.rows[0].ids]);
  const missing = load.isSnapshot ? await affected(RETIRE_MISSING, ids) : 0;
  const kept = load.isSnapshot ? await client.query<{ count: number }>(COUNT_KEPT, [load.sourceId]) : undefined;
  const inserted = await affected(INSERT_NEW, [load.sourceId]);
  const updated = Math.min(changed, inserted);
  return {
    added: inserted - updated,
    updated,
    unchanged: load.records - inserted,
    retired: missing + changed - updated,
    kept_verified: kept?.rows[0].count ?? 0,
  };
}
