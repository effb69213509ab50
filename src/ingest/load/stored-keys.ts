import type { Client } from '../../db/pool.js';
import { RESPELLED_KEY } from '../numbers.js';
import { INCOMING, LIVE } from './merge.js';

/** A source that holds a key such as `12.0` or `12.5` means its points: without them, rows would change their keys. */
export async function holdsRespelledKeys(client: Client, sourceId: number): Promise<boolean> {
  const holds = (table: string) => `exists (select from ${table} r where ${LIVE} and source_pk ~ $2)`;
  const { rowCount } = await client.query(`select where ${holds('bronze_record')} or ${holds('bronze_transaction')}`, [
    sourceId,
    String.raw`${RESPELLED_KEY.source}|^\d+\.\d+$`,
  ]);
  return rowCount === 1;
}

// A spreadsheet strips all keys or none. The range lets the index find the stored keys that start with a zero.
// Another list can be numbered from 1 too, so most of a sample of the rows must still have all the words that they had.
const RESTORE_ZEROS = `
  with padded as (
    select min(source_pk) as key, ltrim(source_pk, '0') as stripped, min(id) as id from bronze_record r
    where ${LIVE} and source_pk >= '0' and source_pk < '1' and source_pk ~ '^[0-9]+$'
    group by stripped having min(source_pk) = max(source_pk)
  ), sample as (
    select i.cells::jsonb ?& array(select cell from jsonb_array_elements_text(r.cells::jsonb) cell where cell ~ '^[^0-9]+$') as is_same
    from padded join ${INCOMING} i on i.source_pk = padded.stripped join bronze_record r on r.id = padded.id limit 1000
  )
  update ${INCOMING} i set source_pk = padded.key from padded
  where i.source_pk = padded.stripped
    and not exists (select from bronze_record r where ${LIVE} and r.source_pk = i.source_pk)
    and (select bool_or(source_pk ~ '^[0-9]+$') and not bool_or(source_pk ~ '^0[0-9]+$') from ${INCOMING})
    and (select avg(is_same::int) > 0.5 from sample)`;

/** Gives incoming keys the leading zeros that they have in the source, and says how many lacked them. */
export const restoreZeros = async (client: Client, sourceId: number): Promise<number> =>
  (await client.query(RESTORE_ZEROS, [sourceId])).rowCount ?? 0;
