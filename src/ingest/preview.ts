import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import type { SourceConfig } from './config.js';
import { nextSource } from './load/next-source.js';
import { findSource, presentSources } from './load/stored-source.js';
import { planLoad } from './plan.js';
import type { Input } from './read/input.js';
import { Reading } from './records.js';
import { mappingSchema, rejectSchema, showMapping } from './summary.js';

const ROWS_SHOWN = 20;
const LINES_READ = 20_000;

export const previewSchema = z.object({
  exists: z.boolean().describe('A source has this name already, so an import needs a `mode`.'),
  header: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  mapping: mappingSchema,
  first_rejects: z.array(rejectSchema),
  warnings: z.array(z.string()),
  problem: z.string().nullable().describe('Why an import with this mapping would be refused.'),
});

export interface PreviewRequest {
  name: string;
  input: Input;
  /** The input is only the start of the file. */
  partial?: boolean;
  config?: SourceConfig;
  overrides: SourceConfig;
}

/** How a file would be read, judging by its start. A mapping that falls short is shown too, so that it can be mended. */
export async function previewFile(db: Queryable, request: PreviewRequest): Promise<z.infer<typeof previewSchema>> {
  const { name, input, partial } = request;
  const stored = await findSource(db, name);
  const known = nextSource(name, stored, { ...request, mode: 'replace' }, await presentSources(db));
  let problem: string | null = null;
  const plan = await planLoad(known, [input], { partial, onProblem: (found) => (problem ??= found) });
  return Reading.run(plan, async (reading) => {
    for await (const { lines } of reading.read()) if (lines[0] > LINES_READ) break;
    return {
      exists: stored?.removed_at === null,
      header: plan.header,
      rows: plan.tables[0].sample.rows.slice(0, ROWS_SHOWN),
      mapping: showMapping(reading.source(), plan.header),
      first_rejects: reading.firstRejects,
      warnings: reading.warnings(),
      problem,
    };
  });
}
