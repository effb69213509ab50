import type { Pool } from '../db/pool.js';
import { csvLine } from '../ingest/csv-output.js';
import { importSource } from '../ingest/load/import.js';
import { presentSources } from '../ingest/load/stored-source.js';
import { bytesInput } from '../ingest/read/input.js';
import { UserError } from '../normalize/errors.js';
import { DEMO_PREFIX, type DemoSource, demoSources } from './sources.js';

export function csvOf({ rows }: DemoSource): string {
  const header = [...new Set(rows.flatMap(Object.keys))];
  return [header, ...rows.map((row) => header.map((column) => row[column]))].map(csvLine).join('');
}

/** Imports the fictional sources. Doing so again changes nothing. */
export async function loadDemo(pool: Pool, sources = demoSources()): Promise<void> {
  const present = await presentSources(pool);
  if (present.length > 0 && !present.some(({ name }) => name.startsWith(DEMO_PREFIX))) {
    throw new UserError('The demo would mix fiction into your data; set NAMESAKE_HOME to an empty directory for it');
  }
  for (const source of sources) {
    const inputs = [bytesInput(`${source.name}.csv`, Buffer.from(csvOf(source)))];
    await importSource(pool, { name: source.name, config: source.config, inputs, mode: 'replace', importer: 'demo' });
  }
}
