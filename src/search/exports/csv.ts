import pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import type { Pool } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import type { ExportName } from './names.js';
import { EXPORT_QUERIES } from './queries.js';

const { TEXT, BOOL } = pg.types.builtins;
const FORMULA_STARTS = [...'=+-@\t\r'].map((character) => character.charCodeAt(0));

/** What `csvCell` makes of text, in SQL: COPY writes CSV several times as fast as rows can be read and written here. */
const textCell = (column: string) => `case
  when ascii(${column}) in (${FORMULA_STARTS.join()}) and ${column} !~* '^-[0-9]+([.][0-9]+)?(e[+-]?[0-9]+)?$'
  then '''' || ${column} else nullif(${column}, '') end`;

function cellOf({ name, dataTypeID }: pg.FieldDef, jsonColumns: string[]): string {
  if (jsonColumns.includes(name)) return `to_json(${name}) #>> '{}'`;
  if (dataTypeID === TEXT) return textCell(name);
  return dataTypeID === BOOL ? `${name}::text` : name;
}

/**
 * An export as CSV, in pieces, from one published version; it ends with the number of rows. It holds a connection until
 * it ends or is returned.
 */
export async function* exportCsv(
  pool: Pool,
  name: ExportName,
  kind: KindName,
  onBytes?: (count: number) => void,
): AsyncGenerator<Buffer, number> {
  const { jsonColumns, sql } = EXPORT_QUERIES[name](kind);
  const client = await pool.connect();
  let isWhole = false;
  try {
    const { fields } = await client.query(`${sql} limit 0`);
    const cells = fields.map((field) => `${cellOf(field, jsonColumns)} as ${field.name}`);
    await client.query(`begin read only; set local timezone = 'UTC'; set local datestyle = 'ISO'`);
    const copy = client.query(
      copyTo(`copy (select ${cells.join()} from (${sql}) export) to stdout (format csv, header)`),
    );
    // Once abandoned it fails with its connection, when nothing listens any more.
    copy.on('error', () => undefined);
    for await (const piece of copy as AsyncIterable<Buffer>) {
      onBytes?.(piece.length);
      yield piece;
    }
    await client.query('rollback');
    isWhole = true;
    return copy.rowCount;
  } finally {
    // Only closing its connection stops a COPY.
    client.release(!isWhole);
  }
}
