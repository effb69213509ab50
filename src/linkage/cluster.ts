import { Agglomeration, type Node, type OnJoin } from './agglomerate.js';
import { plainEdges } from './cliques.js';
import { ConstrainedClusters } from './constrained-clusters.js';
import { DisjointSets } from './disjoint-sets.js';
import { concatEdges, firstEdges, type Edges } from './edges.js';
import { entityOf, shareOf, type Entity } from './entities.js';
import { groupRows, rowsOf } from './groups.js';
import { linkIdentifiers } from './identifiers.js';
import type { Judge } from './judge.js';
import { endOfRun, KeySorter } from './key-sort.js';
import type { Constraints, DoubtfulPair, Thresholds } from './resolver.js';
import { oddsOf } from './scorer.js';

export interface Clustering {
  sets: DisjointSets;
  probability: Float32Array;
  /** Numbers from `Methods`. */
  method: Uint8Array;
  /** Every scored pair, with those that share an identifier. */
  edges: Edges;
  review: DoubtfulPair[];
}

/** Stewards' decisions first, then identifiers, then the pairs that are beyond doubt, then the rest entity by entity. */
export function clusterRows(
  judge: Judge,
  scored: Edges[],
  constraints: Constraints,
  thresholds: Thresholds,
): Clustering {
  const { rows, methods } = judge;
  const clusters = new ConstrainedClusters(rows.size, rows.exclusions, constraints);
  const { sets } = clusters;
  const { joined, offered, disputed } = linkIdentifiers(judge, clusters, constraints.settled);
  const probability = new Float32Array(rows.size);
  const method = new Uint8Array(rows.size).fill(methods.alone);
  const isBound = new Uint8Array(rows.size);
  const bind = (row: number, by: number) => {
    if (!isBound[row]) [isBound[row], probability[row], method[row]] = [1, 1, by];
  };
  for (const [a, b] of constraints.same)
    if (sets.find(a) === sets.find(b)) [a, b].forEach((row) => bind(row, methods.steward));
  joined.method.forEach((by, edge) => [joined.left[edge], joined.right[edge]].forEach((row) => bind(row, by)));
  constraints.settled?.forEach((entity, row) => entity >= 0 && bind(row, methods.settled));

  const edges = withRuleEdges(scored, concatEdges([joined, offered]), rows.size);
  const clustering = { sets, probability, method, edges, review: [] };
  joinPlain(clustering, plainEdges(judge, edges, oddsOf(thresholds.match), isBound));
  joinDoubtful(judge, clustering, thresholds);
  for (let row = 0; row < rows.size; row++) if (method[row] === methods.alone) probability[row] = 1;
  return { ...clustering, review: oneForEachPair(sets, [...disputed, ...clustering.review]) };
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

function joinDoubtful(
  judge: Judge,
  { sets, probability, method, edges, review }: Clustering,
  thresholds: Thresholds,
): void {
  const { identity } = judge.rows;
  const { left, right, odds } = edges;
  const { cluster, clusterCount } = sets.number();
  const members = groupRows(cluster, clusterCount);
  const connected = new DisjointSets(clusterCount);
  const doubtful: number[] = [];
  for (let edge = 0; edge < left.length; edge++) {
    if (cluster[left[edge]] === cluster[right[edge]]) continue;
    connected.join(cluster[left[edge]], cluster[right[edge]]);
    doubtful.push(edge);
    if (identity[left[edge]] > identity[right[edge]]) [left[edge], right[edge]] = [right[edge], left[edge]];
  }
  const sorted = Uint32Array.from(doubtful);
  const components = sorted.map((edge) => connected.find(cluster[left[edge]]));
  new KeySorter().sort(components, sorted);

  // The side that joins is no surer of its new cluster than of the join.
  const admit = (side: Entity, other: Entity, sureness: number, by: number) => {
    const joins = side.isTrusted === other.isTrusted ? side.rows.length <= other.rows.length : other.isTrusted;
    if (!joins && side.rows.length > 1) return;
    for (const row of side.rows) {
      if (method[row] === judge.methods.alone) [method[row], probability[row]] = [by, joins ? sureness : 1];
      else if (joins) probability[row] = Math.min(probability[row], sureness);
    }
  };
  const onJoin: OnJoin = (a, b, sureness, by) => {
    sets.join(a.rows[0], b.rows[0]);
    admit(a, b, sureness, by);
    admit(b, a, sureness, by);
  };
  const strongestFirst = (x: number, y: number) =>
    odds[y] - odds[x] || identity[left[x]] - identity[left[y]] || identity[right[x]] - identity[right[y]];

  for (let start = 0, end; start < sorted.length; start = end) {
    end = endOfRun(components, start);
    const nodes = new Map<number, Node>();
    const nodeOf = (row: number): Node => {
      let node = nodes.get(cluster[row]);
      if (!node) {
        const { rows, witnesses, isTrusted, marks } = entityOf(judge, Array.from(rowsOf(members, cluster[row])));
        nodes.set(cluster[row], (node = { rows, witnesses, isTrusted, marks, ties: new Map() }));
      }
      return node;
    };
    const agglomeration = new Agglomeration(judge, thresholds, onJoin);
    for (const edge of Array.from(sorted.subarray(start, end)).sort(strongestFirst)) {
      agglomeration.add(
        nodeOf(left[edge]),
        nodeOf(right[edge]),
        left[edge],
        right[edge],
        odds[edge],
        edges.method[edge],
      );
    }
    agglomeration.run(review);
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
