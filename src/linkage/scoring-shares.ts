// Scoring for workers that share no memory: each is sent some of the blocks, with only the rows and values in them.
import type { Blocks } from './blocking.js';
import type { Edges } from './edges.js';
import { JOBS, type ScoringJob } from './jobs.js';
import { blocksIn } from './pairs.js';
import type { Rows } from './prepare.js';
import type { RowPair } from './resolver.js';
import { gathered } from './shared-arrays.js';
import type { LinkageSpec, Term } from './spec.js';
import { textOf } from './terms.js';

export interface ScoringShare {
  job: ScoringJob;
  /** The row of the whole that each of its rows is. */
  origins: Uint32Array;
}

export function* splitScoring(job: ScoringJob, count: number): Generator<ScoringShare> {
  for (let index = 0; index < count; index++) {
    const spans = job.blocks.map((blocks) => blocksIn(blocks, { index, count }));
    const members = job.blocks.map(({ members, starts }, rule) =>
      members.subarray(starts[spans[rule][0]], starts[spans[rule][1]]),
    );
    const isHeld = new Uint8Array(job.rows.size);
    for (const rows of members) for (const row of rows) isHeld[row] = 1;
    const held: number[] = [];
    const placeOf = new Uint32Array(job.rows.size);
    for (let row = 0; row < isHeld.length; row++) if (isHeld[row]) placeOf[row] = held.push(row) - 1;
    const origins = Uint32Array.from(held);

    const blocks = job.blocks.map(({ keys, places, starts }, rule): Blocks => {
      const [first, end] = spans[rule];
      return {
        keys: gathered(keys, origins),
        places: places && gathered(places, origins),
        members: members[rule].map((row) => placeOf[row]),
        starts: starts.slice(first, end + 1).map((start) => start - starts[first]),
        oversized: [],
        unsplitRows: 0,
      };
    });
    const different = job.different
      .filter(([a, b]) => isHeld[a] && isHeld[b])
      .map(([a, b]): RowPair => [placeOf[a], placeOf[b]]);
    // A copy of the counts, since shared memory cannot be stored.
    yield { job: { ...job, rows: rowsAt(job.rows, origins), counts: job.counts.slice(), blocks, different }, origins };
  }
}

/** The share's edges, between rows of the whole. */
export function scoreShare(spec: LinkageSpec, { job, origins }: ScoringShare): Edges {
  const edges = JOBS.score(spec, job)(0, 1);
  return { ...edges, left: gathered(origins, edges.left), right: gathered(origins, edges.right) };
}

function rowsAt(rows: Rows, origins: Uint32Array): Rows {
  return {
    size: origins.length,
    extraColumns: rows.extraColumns,
    terms: Object.fromEntries(Object.entries(rows.terms).map(([name, term]) => [name, termAt(term, origins)])),
    identity: gathered(rows.identity, origins),
    filled: gathered(rows.filled, origins),
    lowTrust: new Uint8Array(gathered(rows.lowTrust, origins)),
    exclusions: rows.exclusions.map(({ rule, values, scopes }) => ({
      rule,
      values: gathered(values, origins),
      scopes: scopes && gathered(scopes, origins),
    })),
  };
}

function termAt(term: Term, origins: Uint32Array): Term {
  const used = [0];
  const recoded = new Uint32Array(term.hashes.length);
  const codes = gathered(term.codes, origins).map((code) => code && (recoded[code] ||= used.push(code) - 1));
  const texts = used.map((code) => (term.text ? textOf(term, code) : ''));
  const starts = new Uint32Array(used.length + 1);
  texts.forEach((text, code) => (starts[code + 1] = starts[code] + text.length));
  return {
    codes,
    hashes: Uint32Array.from(used, (code) => term.hashes[code]),
    shares: Float32Array.from(used, (code) => term.shares[code]),
    leastShare: term.leastShare,
    text: texts.join(''),
    starts,
    isEmpty: term.isEmpty,
  };
}
