import type { Pool } from '../../db/pool.js';
import { csvLine } from '../../ingest/csv-output.js';
import type { KindName } from '../../kinds/fields.js';
import type { ExportName } from './names.js';
import { EXPORT_QUERIES } from './queries.js';

const ROWS_AT_ONCE = 2000;
const AS_SENT = { getTypeParser: () => (text: string) => text };

/** An export as CSV, in pieces, from one published version. It holds a connection until it ends or is returned. */
export async function* exportCsv(
  pool: Pool,
  name: ExportName,
  kind: KindName,
  onRows?: (count: number) => void,
): AsyncGenerator<string> {
  const { columns, jsonColumns, sql } = EXPORT_QUERIES[name](kind);
  const cells = columns.map((column) =>
    jsonColumns.includes(column) ? `to_json(${column}) #>> '{}'` : `${column}::text`,
  );
  const client = await pool.connect();
  try {
    await client.query(`
      begin read only; set local cursor_tuple_fraction = 1; set local timezone = 'UTC'; set local datestyle = 'ISO';
      declare export no scroll cursor for select ${cells.join()} from (${sql}) export`);
    const fetchRows = () => {
      const fetched = client.query<string[]>({
        text: `fetch ${ROWS_AT_ONCE} from export`,
        rowMode: 'array',
        types: AS_SENT,
      });
      // If it fails while the reader is busy, or has gone, the failure must wait to be asked for.
      fetched.catch(() => undefined);
      return fetched;
    };
    let header = csvLine(columns);
    for (let next = fetchRows(), more = true; more; header = '') {
      const { rows } = await next;
      more = rows.length === ROWS_AT_ONCE;
      // The server reads on while these are written.
      if (more) next = fetchRows();
      onRows?.(rows.length);
      yield header + rows.map(csvLine).join('');
    }
  } finally {
    await client.query('rollback').then(
      () => client.release(),
      () => client.release(true),
    );
  }
}
