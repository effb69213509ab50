import { availableParallelism } from 'node:os';
import { readFileBatches } from '../ingest/batches.js';
import { sourcesOfFiles, type FileOptions } from '../ingest/files.js';
import { DEFAULT_THRESHOLDS } from '../linkage/resolver.js';
import { dedupe } from '../pipeline/dedupe.js';
import { note, progress } from './output.js';
import { checkOutput, writeResult } from './write-result.js';

export interface DedupeFlags extends FileOptions {
  out: string;
  threshold?: number;
  threads?: number;
}

export async function dedupeFiles(paths: string[], flags: DedupeFlags): Promise<void> {
  await checkOutput(flags.out, paths);
  const addresses = flags.kind === 'address';
  const sources = await sourcesOfFiles(paths, { ...flags, kind: addresses ? undefined : flags.kind });
  async function* batches() {
    for (const source of sources) {
      const { batches, summary } = await readFileBatches(source, { alongside: sources });
      for (const warning of summary.warnings) note(`${source.name}: ${warning}`);
      yield* batches;
    }
  }
  const match = flags.threshold ?? DEFAULT_THRESHOLDS.match;
  const result = await dedupe(batches(), {
    kind: addresses ? 'address' : undefined,
    thresholds: { match, review: Math.min(match, DEFAULT_THRESHOLDS.review) },
    threads: Math.floor(flags.threads ?? availableParallelism()),
    onProgress: (step) => progress(step),
  });
  await writeResult(flags.out, result.csv);
  for (const { kind, mentions, entities, review, model } of result.kinds) {
    for (const warning of model.warnings) note(`${kind}: ${warning}`);
    note(`${kind}: ${mentions} records, ${entities} entities, ${review} doubtful pairs`);
  }
}
