import { plainEdges } from './cliques.js';
import { ConstrainedClusters } from './constrained-clusters.js';
import type { Crew } from './crew.js';
import type { DisjointSets } from './disjoint-sets.js';
import { findDoubts, type Standing } from './doubts.js';
import { concatEdges, firstEdges, type Edges } from './edges.js';
import { shareOf } from './entities.js';
import { linkIdentifiers } from './identifiers.js';
import type { Judge } from './judge.js';
import type { Constraints, DoubtfulPair, Thresholds } from './resolver.js';
import { oddsOf } from './scorer.js';

/** The doubtful edges in one piece of work. */
const PIECE_EDGES = 4096;

export interface Clustering extends Standing {
  sets: DisjointSets;
  /** Every scored pair, with those that share an identifier. */
  edges: Edges;
  review: DoubtfulPair[];
}

/** Stewards' decisions first, then identifiers, then the pairs that are beyond doubt, then the rest entity by entity. */
export async function clusterRows(
  crew: Crew,
  judge: Judge,
  scored: Edges[],
  constraints: Constraints,
  thresholds: Thresholds,
): Promise<Clustering> {
  const { rows, methods } = judge;
  const clusters = new ConstrainedClusters(rows.size, rows.exclusions, constraints);
  const { sets } = clusters;
  const { joined, offered, disputed } = linkIdentifiers(judge, clusters, constraints.settled);
  const probability = new Float32Array(new SharedArrayBuffer(4 * rows.size));
  const method = new Uint8Array(new SharedArrayBuffer(rows.size)).fill(methods.alone);
  const isBound = new Uint8Array(rows.size);
  const bind = (row: number, by: number) => {
    if (!isBound[row]) [isBound[row], probability[row], method[row]] = [1, 1, by];
  };
  for (const [a, b] of constraints.same)
    if (sets.find(a) === sets.find(b)) [a, b].forEach((row) => bind(row, methods.steward));
  joined.method.forEach((by, edge) => [joined.left[edge], joined.right[edge]].forEach((row) => bind(row, by)));
  constraints.settled?.forEach((entity, row) => entity >= 0 && bind(row, methods.settled));

  const edges = withRuleEdges(scored, concatEdges([joined, offered]), rows.size);
  const clustering = { sets, probability, method, edges, review: disputed };
  joinPlain(clustering, plainEdges(judge, edges, oddsOf(thresholds.match), isBound));

  const doubts = { ...findDoubts(sets, edges, rows.identity), probability, method, thresholds };
  const judging = {
    rows,
    counts: judge.frequencies.counts.slots,
    parameters: judge.parameters,
    different: constraints.different,
  };
  const pieces = await crew.run(
    'agglomerate',
    { ...judging, ...doubts },
    Math.ceil(doubts.components.length / PIECE_EDGES),
  );
  for (const { joined: pairs } of pieces)
    for (let at = 0; at < pairs.length; at += 2) sets.join(pairs[at], pairs[at + 1]);
  for (let row = 0; row < rows.size; row++) if (method[row] === methods.alone) probability[row] = 1;
  return { ...clustering, review: oneForEachPair(sets, [...disputed, ...pieces.flatMap(({ review }) => review)]) };
}

/** Each pair once: where a rule and the model both give one, the rule's stands. */
function withRuleEdges(scored: Edges[], ruled: Edges, size: number): Edges {
  if (ruled.left.length === 0) return concatEdges(scored);
  const all = concatEdges([ruled, ...scored]);
  const { left, right, odds, method } = all;
  const isRuled = new Uint8Array(size);
  const seen = new Set<number>();
  let kept = 0;
  for (let edge = 0; edge < left.length; edge++) {
    const [a, b] = [left[edge], right[edge]];
    const pair = Math.min(a, b) * size + Math.max(a, b);
    if (isRuled[a] && isRuled[b] && seen.has(pair)) continue;
    if (edge < ruled.left.length) [isRuled[a], isRuled[b]] = [1, seen.add(pair) && 1];
    [left[kept], right[kept], odds[kept], method[kept++]] = [a, b, odds[edge], method[edge]];
  }
  return firstEdges(all, kept);
}

function joinPlain({ sets, probability, method, edges }: Clustering, isPlain: Uint8Array): void {
  for (let edge = 0; edge < isPlain.length; edge++) {
    if (!isPlain[edge]) continue;
    const a = edges.left[edge];
    const b = edges.right[edge];
    const sureness = shareOf(edges.odds[edge], edges.odds[edge]);
    sets.join(a, b);
    probability[a] = Math.max(probability[a], sureness);
    probability[b] = Math.max(probability[b], sureness);
    method[a] = Math.min(method[a], edges.method[edge]);
    method[b] = Math.min(method[b], edges.method[edge]);
  }
}

/** Keeps the first doubt between any two clusters. */
function oneForEachPair(sets: DisjointSets, doubts: DoubtfulPair[]): DoubtfulPair[] {
  const seen = new Set<string>();
  return doubts.filter(({ left, right }) => {
    const [a, b] = [sets.find(left), sets.find(right)];
    const pair = `${Math.min(a, b)} ${Math.max(a, b)}`;
    return a !== b && !seen.has(pair) && seen.add(pair);
  });
}
