import { to as copyTo } from 'pg-copy-streams';
import { inSnapshot, type Pool } from '../../db/pool.js';
import { UserError } from '../../normalize/errors.js';
import { spooledInput, type Input } from '../read/input.js';
import { importSource } from './import.js';
import type { ImportRequest, ImportSummary } from './request.js';
import { currentLoads, findSource } from './stored-source.js';

export interface TableImport extends Omit<ImportRequest, 'inputs'> {
  /** A table or view as SQL names it, such as `crm.contacts`. */
  table: string;
  /** Its database. Default: Namesake's own. */
  from?: Pool;
}

/** Loads a table or view. Loading the same one again takes a new snapshot of it. */
export async function importTable(pool: Pool, request: TableImport): Promise<ImportSummary> {
  const input = await tableInput(request.from ?? pool, request.table);
  try {
    const stored = await findSource(pool, request.name);
    const loads = stored ? await currentLoads(pool, stored.id) : [];
    const isRefresh = loads.length === 1 && loads[0].files.join() === input.name;
    return await importSource(pool, {
      ...request,
      inputs: [input],
      mode: request.mode ?? (isRefresh ? 'replace' : undefined),
    });
  } finally {
    await input.close();
  }
}

// PostgreSQL parses the name and quotes it again, so no SQL can come in with it.
const FIND_RELATION = `
  select oid::regclass::text as name from pg_class
  where oid = to_regclass($1) and relkind in ('r', 'p', 'v', 'm', 'f')
    and relnamespace <> 'pg_catalog'::regnamespace and has_table_privilege(oid, 'select')`;
const BAD_NAME = /^(42|0A)/;

function tableInput(pool: Pool, table: string): Promise<Input> {
  return inSnapshot(pool, async (client) => {
    const found = await client
      .query<{ name: string }>(FIND_RELATION, [table])
      .catch((error: Error & { code?: string }) => {
        if (!BAD_NAME.test(error.code ?? '')) throw error;
      });
    const name = found?.rows.at(0)?.name;
    if (!name) throw new UserError(`There is no table or view "${table}" that can be read`, 'not_found');
    await client.query(`set local datestyle = 'ISO'`);
    return spooledInput(name, client.query(copyTo(`copy (select * from ${name}) to stdout (format csv, header)`)));
  });
}

export const sourceNameOfTable = (table: string): string => table.replace(/^.*\./, '').replaceAll('"', '');
