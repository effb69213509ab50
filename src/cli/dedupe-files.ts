import { availableParallelism } from 'node:os';
import { sourcesOfFiles, withInputs, type FileOptions } from '../ingest/files.js';
import { DEFAULT_THRESHOLDS, thresholdsAt } from '../linkage/resolver.js';
import { dedupe } from '../pipeline/dedupe/dedupe.js';
import { describeReading } from './import-report.js';
import { formatTable, note, progress } from './output.js';
import { checkOutput, writeResult } from './write-result.js';

export interface ResolveFlags extends FileOptions {
  threshold?: number;
  threads?: number;
}

export interface DedupeFlags extends ResolveFlags {
  out: string;
}

/** Opens the files, and gives `work` what `dedupe` takes. */
export async function withDedupeFiles<T>(
  paths: string[],
  flags: ResolveFlags,
  work: (...given: Parameters<typeof dedupe>) => Promise<T>,
): Promise<T> {
  const addresses = flags.kind === 'address';
  const sources = await sourcesOfFiles(paths, { ...flags, kind: addresses ? undefined : flags.kind });
  return withInputs(
    sources.flatMap((source) => source.paths),
    (inputs) => {
      const unclaimed = [...inputs];
      const files = sources.map((source) => ({ ...source, inputs: unclaimed.splice(0, source.paths.length) }));
      return work(files, {
        addresses,
        thresholds: flags.threshold ? thresholdsAt(flags.threshold) : DEFAULT_THRESHOLDS,
        threads: Math.floor(flags.threads ?? availableParallelism()),
        onProgress: (step, share) => progress(`${step} ${Math.round(100 * share)}%`),
        onRead: (summary) => note(describeReading(summary)),
      });
    },
  );
}

export async function dedupeFiles(paths: string[], flags: DedupeFlags): Promise<void> {
  await checkOutput(flags.out, paths);
  const kinds = await withDedupeFiles(paths, flags, async (files, options) => {
    const result = await dedupe(files, options);
    await writeResult(flags.out, result.csv);
    return result.kinds;
  });

  for (const { kind, model } of kinds) for (const warning of model.warnings) note(`${kind}: ${warning}`);
  note(
    formatTable(kinds.map(({ kind, mentions, entities, review }) => ({ kind, mentions, entities, doubtful: review }))),
  );
}
