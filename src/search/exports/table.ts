import pg from 'pg';
import { inTransaction, type Pool } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import { UserError } from '../../normalize/errors.js';
import type { ExportName } from './names.js';
import { EXPORT_QUERIES } from './queries.js';

const TABLE_NAME = /^(?:([a-z_][a-z\d_]{0,62})\.)?([a-z_][a-z\d_]{0,62})$/;
/** The comment that tells a table which an export made, and may replace, from any other. */
const MARK = 'Namesake export';
/** Missing privileges, a missing schema, a name that is taken, and views that depend on the table. */
const USER_FAULTS = /^(42|3F|2BP01|23505)/;

/** Writes an export to a table of the same database, replacing an earlier export of that name in one step. */
export async function exportTable(
  pool: Pool,
  name: ExportName,
  kind: KindName,
  typed: string,
): Promise<{ table: string; rows: number }> {
  const table = typed.toLowerCase();
  const parts = TABLE_NAME.exec(table)?.slice(1).filter(Boolean);
  if (!parts)
    throw new UserError('A table is named NAME or SCHEMA.NAME, each of up to 63 letters, digits and underscores');
  const target = parts.map(pg.escapeIdentifier).join('.');
  try {
    return await inTransaction(pool, async (client) => {
      const { rows } = await client.query<{ comment: string | null }>(
        `select obj_description(oid, 'pg_class') as comment from pg_class where oid = to_regclass($1)`,
        [target],
      );
      if (rows.length > 0 && !rows[0].comment?.startsWith(MARK)) {
        throw new UserError(`${table} exists and is not an earlier export; name another table`, 'conflict');
      }
      const comment = `${MARK}: ${name} of kind ${kind}`;
      const { sql } = EXPORT_QUERIES[name](kind);
      // Refilling a table of the same shape keeps the grants, indexes and views that its users gave it.
      const refill = rows[0]?.comment === comment;
      await client.query(refill ? `truncate ${target}` : `drop table if exists ${target}`);
      const { rowCount } = await client.query(
        refill ? `insert into ${target} ${sql}` : `create table ${target} as ${sql}`,
      );
      await client.query(`comment on table ${target} is ${pg.escapeLiteral(comment)}`);
      return { table, rows: rowCount ?? 0 };
    });
  } catch (error) {
    if (!(error instanceof pg.DatabaseError && USER_FAULTS.test(error.code ?? ''))) throw error;
    throw new UserError(`Cannot write the table ${table}: ${error.message}`);
  }
}
