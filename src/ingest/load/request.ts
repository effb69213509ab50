import { z } from 'zod';
import type { SourceConfig } from '../config.js';
import type { Input } from '../read/input.js';
import { readSummarySchema } from '../summary.js';
import { changesSchema } from './merge.js';

export interface ImportOptions {
  /** How a source that already has rows takes these: as a new snapshot, or as more rows. */
  mode?: 'replace' | 'append';
  dryRun?: boolean;
  importer: string;
  onProgress?: (progress: { source: string; rows: number; share: number }) => void;
}

export interface ImportRequest extends ImportOptions {
  name: string;
  inputs: Input[];
  /** The source's config file, or its like. */
  config?: SourceConfig;
  /** Keys that flags set. */
  overrides?: SourceConfig;
  /** No spreadsheet has had the keys, so `12.0` and `012` are not `12`. */
  hasExactKeys?: boolean;
}

export const importSummarySchema = readSummarySchema.extend({
  status: z.enum(['loaded', 'already_loaded']),
  dry_run: z.boolean(),
  load_id: z.int().nullable(),
  conflicting_keys: z.int().describe('Keys that rows share under different names.'),
  config_changed: z.boolean().describe('The next run conforms all of the source again.'),
  ...changesSchema.shape,
});
export type ImportSummary = z.infer<typeof importSummarySchema>;
