import type { Client } from '../../db/pool.js';

const tableOf = (loadId: number): string => `bronze_transaction_${loadId}`;

/** A table of its own lets each load, however large, be indexed after it is copied. */
export async function createTransactionTable(client: Client, sourceId: number, loadId: number): Promise<string> {
  await client.query(`
    create table ${tableOf(loadId)} (like bronze_transaction, check (source_id = ${sourceId} and load_id = ${loadId}))`);
  return tableOf(loadId);
}

const CURRENT = `t.source_id = $1 and t.retired_by_load_id is null
  and t.load_id >= (select max(id) from load where source_id = $1 and mode = 'snapshot')`;

/** Indexes the load's transactions, and makes them part of `bronze_transaction`. A Bloom filter of keys needs no sort. */
export async function attachTransactions(client: Client, loadId: number): Promise<void> {
  const table = tableOf(loadId);
  await client.query(`
    create index on ${table} (record_pk);
    create index on ${table} using brin (source_pk text_bloom_ops (false_positive_rate = 0.001)) with (pages_per_range = 32);
    analyze ${table} (source_id, load_id, retired_by_load_id, source_pk, record_pk);
    alter table ${table} inherit bronze_transaction`);
}

/** An appended transaction replaces an earlier one with its key. Gives the number of donors who are left with none. */
export async function retireAmended(client: Client, sourceId: number, loadId: number): Promise<number> {
  await client.query('create temp table amended (record_pk text collate "C") on commit drop');
  await client.query(
    `with retired as (
       update bronze_transaction t set retired_by_load_id = $2
       where ${CURRENT} and t.load_id < $2 and t.source_pk in (select source_pk from ${tableOf(loadId)})
       returning record_pk)
     insert into amended select distinct record_pk from retired`,
    [sourceId, loadId],
  );
  await client.query('analyze amended');
  const { rowCount } = await client.query(
    `update bronze_record r set retired_by_load_id = $2
     where r.source_id = $1 and r.retired_by_load_id is null and r.source_pk in (select record_pk from amended)
       and not exists (select from bronze_transaction t where ${CURRENT} and t.record_pk = r.source_pk)
       and not exists (select from verified_record v where v.record_id = r.id)`,
    [sourceId, loadId],
  );
  return rowCount ?? 0;
}
