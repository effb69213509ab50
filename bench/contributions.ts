import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { from as copyFrom } from 'pg-copy-streams';
import { inTransaction, type Pool } from '../src/db/pool.js';
import { importFiles } from '../src/ingest/load/import.js';
import { PRESETS } from '../src/ingest/presets.js';

export interface ContributionFigures {
  transactions: number;
  donors: number;
  copySeconds: number;
  importSeconds: number;
  /** Of this whole process, so measure in one that has done nothing else. */
  peakMegabytes: number;
}

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** Times a bare COPY of a file in the FEC's contributions layout, and then its import. The database must be new. */
export async function benchContributions(pool: Pool, path: string): Promise<ContributionFigures> {
  const columns = (PRESETS['fec-itcont'].header ?? []).map((column) => `${column} text`);
  await pool.query(`create table bare_copy (${columns.join()})`);
  const [, copySeconds] = await timed(() =>
    inTransaction(pool, (client) =>
      pipeline(createReadStream(path), client.query(copyFrom(`copy bare_copy from stdin (delimiter '|')`))),
    ),
  );
  await pool.query('drop table bare_copy');

  const [[summary], importSeconds] = await timed(() =>
    importFiles(pool, [path], { preset: 'fec-itcont', importer: 'bench' }),
  );
  const peakMegabytes = process.resourceUsage().maxRSS / 1024;
  return { transactions: summary.rows, donors: summary.records, copySeconds, importSeconds, peakMegabytes };
}
