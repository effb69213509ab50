import { withInputs } from '../ingest/files.js';
import { UserError } from '../normalize/errors.js';
import { evaluateClusters, readTruth, sweepThresholds } from '../pipeline/dedupe/evaluate.js';
import { withDedupeFiles, type ResolveFlags } from './dedupe-files.js';
import { formatTable, print, printJson } from './output.js';

export interface EvaluateFlags extends ResolveFlags {
  truth: string;
  truthColumn: string;
  clusters?: string;
  json?: boolean;
}

export async function evaluateFiles(paths: string[], flags: EvaluateFlags): Promise<void> {
  if (paths.length > 0 === (flags.clusters !== undefined)) {
    throw new UserError('Give either the files to resolve, or --clusters with a result to score');
  }
  const truth = await withInputs([flags.truth], ([input]) => readTruth(input, flags.truthColumn));
  const results = flags.clusters
    ? [await withInputs([flags.clusters], ([input]) => evaluateClusters(truth, input))]
    : await withDedupeFiles(paths, flags, (files, options) => sweepThresholds(truth, files, options));
  if (flags.json) return printJson(results);
  const inFull = (result: object) =>
    Object.fromEntries(Object.entries(result).map(([name, value]) => [name, String(value)]));
  print(formatTable(results.map(inFull)));
}
