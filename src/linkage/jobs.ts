import { buildBlocks, contentHasher, type Blocks } from './blocking.js';
import { buildTerm, sharesOf, type TermInputs } from './build-terms.js';
import { Counts } from './counts.js';
import { joinComponents, type Doubts } from './doubts.js';
import { withExtraColumns } from './extra-columns.js';
import { Frequencies } from './frequencies.js';
import { Judge } from './judge.js';
import { KeySorter } from './key-sort.js';
import type { Parameters } from './parameters.js';
import type { Rows } from './prepare.js';
import type { RowPair } from './resolver.js';
import { sortRows, type SortColumn } from './row-order.js';
import { scorePartition, type Scoring } from './score.js';
import { countSightings } from './sightings.js';
import type { BlockingRule, LinkageSpec, Term } from './spec.js';

interface Counted {
  /** The slots of the frequencies' counts. */
  counts: Uint32Array;
}

interface TermsJob extends Counted {
  extraColumns: string[];
  /** A piece for each. */
  names: string[];
}

/** What a thread needs to make a `Judge`. */
export interface Judging extends Counted {
  rows: Rows;
  parameters: Parameters;
  different: RowPair[];
}

const frequenciesOf = ({ counts }: Counted) => new Frequencies(new Counts(counts));

const judgeOf = (spec: LinkageSpec, job: Judging) =>
  new Judge(withExtraColumns(spec, job.rows.extraColumns), job.rows, frequenciesOf(job), job.parameters, job.different);

/** Work in independent pieces. Each takes plain data, and gives the function that does one piece. */
const JOBS = {
  sort: (_: LinkageSpec, job: { size: number; columns: SortColumn[] }) => () => sortRows(job.size, job.columns),

  /** With `entities` (see `RowOrder`), it counts the terms too. */
  terms(spec: LinkageSpec, job: TermsJob & TermInputs & { entities?: Uint32Array }) {
    const rules = withExtraColumns(spec, job.extraColumns).terms;
    return (piece: number) => {
      const name = job.names[piece];
      const term = buildTerm(name, rules[name], job, frequenciesOf(job));
      return { term, sightings: job.entities ? countSightings(name, rules[name], term, job.entities) : [] };
    };
  },

  shares(spec: LinkageSpec, job: TermsJob & { hashes: Term['hashes'][] }) {
    const rules = withExtraColumns(spec, job.extraColumns).terms;
    return (piece: number) =>
      sharesOf(job.names[piece], rules[job.names[piece]], job.hashes[piece], frequenciesOf(job));
  },

  block(declared: LinkageSpec, job: Counted & { rows: Rows; rules: BlockingRule[] }) {
    const contentOf = contentHasher(withExtraColumns(declared, job.rows.extraColumns), job.rows);
    const sorter = new KeySorter();
    return (piece: number): Blocks => buildBlocks(job.rules[piece], job.rows, contentOf, frequenciesOf(job), sorter);
  },

  score(spec: LinkageSpec, job: Judging & Scoring) {
    const judge = judgeOf(spec, job);
    return (index: number, count: number) => scorePartition(judge, job, { index, count });
  },

  agglomerate(spec: LinkageSpec, job: Judging & Doubts) {
    const judge = judgeOf(spec, job);
    return (index: number, count: number) => joinComponents(judge, job, { index, count });
  },
};

export type JobName = keyof typeof JOBS;
export type JobOf<Name extends JobName> = (typeof JOBS)[Name] extends (spec: LinkageSpec, job: infer Job) => unknown
  ? Job
  : never;
export type ResultOf<Name extends JobName> = ReturnType<ReturnType<(typeof JOBS)[Name]>>;

export interface JobShare<Name extends JobName = JobName> {
  name: Name;
  job: JobOf<Name>;
  pieces: number;
  /** How many pieces all threads have taken. */
  taken: Int32Array;
}

export interface Done {
  piece: number;
  result: unknown;
}

/** Does pieces of a job until none is left. */
export function workOn<Name extends JobName>(spec: LinkageSpec, { name, job, pieces, taken }: JobShare<Name>): Done[] {
  const setUp = JOBS[name] as (spec: LinkageSpec, job: unknown) => (piece: number, pieces: number) => unknown;
  let work: ReturnType<typeof setUp> | undefined;
  const done: Done[] = [];
  for (let piece; (piece = Atomics.add(taken, 0, 1)) < pieces;) {
    done.push({ piece, result: (work ??= setUp(spec, job))(piece, pieces) });
  }
  return done;
}
