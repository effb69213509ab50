import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { from as copyFrom } from 'pg-copy-streams';
import type { Database } from '../src/db/database.js';
import { inTransaction } from '../src/db/pool.js';
import { PRESETS } from '../src/ingest/presets.js';
import { round, type Workbench } from './workbench.js';

/** Times a bare COPY of a file in the FEC's contributions layout, and then its import. The database must be new. */
export async function benchContributions(bench: Workbench, database: Database, path: string) {
  const { pool } = database;
  const columns = (PRESETS['fec-itcont'].header ?? []).map((column) => `${column} text`);
  await pool.query(`create table bare_copy (${columns.join()})`);
  const start = performance.now();
  await inTransaction(pool, (client) =>
    pipeline(createReadStream(path), client.query(copyFrom(`copy bare_copy from stdin (delimiter '|')`))),
  );
  const copySeconds = round((performance.now() - start) / 1000);
  await pool.query('drop table bare_copy');
  await pool.query('checkpoint');

  const { seconds, megabytes } = await bench.namesake(['import', path, '--preset', 'fec-itcont'], database);
  const { rows } = await pool.query<{ donors: number }>('select count(*)::int as donors from bronze_record');
  return { ...rows[0], copySeconds, importSeconds: seconds, 'times COPY': round(seconds / copySeconds), megabytes };
}
