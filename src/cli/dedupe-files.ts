import { availableParallelism } from 'node:os';
import { sourcesOfFiles, withInputs, type FileOptions } from '../ingest/files.js';
import { DEFAULT_THRESHOLDS } from '../linkage/resolver.js';
import { dedupe } from '../pipeline/dedupe/dedupe.js';
import { describeReading } from './import-report.js';
import { formatTable, note, progress } from './output.js';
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
  const match = flags.threshold ?? DEFAULT_THRESHOLDS.match;

  const kinds = await withInputs(
    sources.flatMap((source) => source.paths),
    async (inputs) => {
      const unclaimed = [...inputs];
      const files = sources.map((source) => ({ ...source, inputs: unclaimed.splice(0, source.paths.length) }));
      const result = await dedupe(files, {
        addresses,
        thresholds: { match, review: Math.min(match, DEFAULT_THRESHOLDS.review) },
        threads: Math.floor(flags.threads ?? availableParallelism()),
        onProgress: (step, share) => progress(`${step} ${Math.round(100 * share)}%`),
        onRead: (summary) => note(describeReading(summary)),
      });
      await writeResult(flags.out, result.csv);
      return result.kinds;
    },
  );

  for (const { kind, model } of kinds) for (const warning of model.warnings) note(`${kind}: ${warning}`);
  note(
    formatTable(kinds.map(({ kind, mentions, entities, review }) => ({ kind, mentions, entities, doubtful: review }))),
  );
}
