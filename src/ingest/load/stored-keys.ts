import type { Client } from '../../db/pool.js';
import { RESPELLED_KEY } from '../numbers.js';
import { INCOMING, LIVE } from './merge.js';

/** A source that holds a key such as `12.0` must go on reading it so, or its rows would lose their keys. */
export async function holdsRespelledKeys(client: Client, sourceId: number): Promise<boolean> {
  const holds = (table: string) => `exists (select from ${table} r where ${LIVE} and source_pk ~ $2)`;
  const { rowCount } = await client.query(`select where ${holds('bronze_record')} or ${holds('bronze_transaction')}`, [
    sourceId,
    RESPELLED_KEY.source,
  ]);
  return rowCount === 1;
}

// A spreadsheet strips all keys or none. The range lets the index find the stored keys that start with a zero.
const RESTORE_ZEROS = `
  update ${INCOMING} i set source_pk = padded.key
  from (
    select min(source_pk) as key, ltrim(source_pk, '0') as stripped from bronze_record r
    where ${LIVE} and source_pk >= '0' and source_pk < '1' and source_pk ~ '^[0-9]+$'
    group by stripped having min(source_pk) = max(source_pk)
  ) padded
  where i.source_pk = padded.stripped
    and not exists (select from bronze_record r where ${LIVE} and r.source_pk = i.source_pk)
    and (select bool_or(source_pk ~ '^[0-9]+$') and not bool_or(source_pk ~ '^0[0-9]+$') from ${INCOMING})`;

/** Gives incoming keys the leading zeros that they have in the source, and says how many lacked them. */
export const restoreZeros = async (client: Client, sourceId: number): Promise<number> =>
  (await client.query(RESTORE_ZEROS, [sourceId])).rowCount ?? 0;
