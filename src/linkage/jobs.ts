import { buildBlocks, type Blocks } from './blocking.js';
import { Counts } from './counts.js';
import type { Edges } from './edges.js';
import { withExtraColumns } from './extra-columns.js';
import { Frequencies } from './frequencies.js';
import { Judge } from './judge.js';
import { KeySorter } from './key-sort.js';
import type { Parameters } from './parameters.js';
import type { Rows } from './prepare.js';
import type { RowPair } from './resolver.js';
import { scorePartition, type Scoring } from './score.js';
import type { BlockingRule, LinkageSpec } from './spec.js';

interface Counted {
  rows: Rows;
  /** The slots of the frequencies' counts. */
  counts: Uint32Array;
}

/** A piece for each rule. */
interface BlockingJob extends Counted {
  rules: BlockingRule[];
}

/** A piece for each partition. */
export interface ScoringJob extends Counted, Scoring {
  parameters: Parameters;
  different: RowPair[];
}

/** Work in independent pieces, as plain data. */
export type Job = BlockingJob | ScoringJob;
export type JobResult<J extends Job> = J extends BlockingJob ? Blocks : Edges;

export interface JobShare {
  job: Job;
  pieces: number;
  /** How many pieces all threads have taken. */
  taken: Int32Array;
}

/** Does pieces of a job until none is left. */
export function workOn(declared: LinkageSpec, { job, pieces, taken }: JobShare) {
  const spec = withExtraColumns(declared, job.rows.extraColumns);
  const frequencies = new Frequencies(new Counts(job.counts));
  const sorter = new KeySorter();
  let judge: Judge | undefined;
  const work = (piece: number): Blocks | Edges => {
    if ('rules' in job) return buildBlocks(spec, job.rules[piece], job.rows, frequencies, sorter);
    judge ??= new Judge(spec, job.rows, frequencies, job.parameters, job.different);
    return scorePartition(judge, job, { index: piece, count: pieces });
  };
  const done = [];
  for (let piece; (piece = Atomics.add(taken, 0, 1)) < pieces;) done.push({ piece, result: work(piece) });
  return done;
}
