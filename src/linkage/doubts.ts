// The edges that are left between clusters. Their connected components are independent, so any thread can take any.
import { Agglomeration, type Node, type OnJoin } from './agglomerate.js';
import { DisjointSets } from './disjoint-sets.js';
import { edgesAt, type Edges } from './edges.js';
import { entityOf, type Entity } from './entities.js';
import { groupRows, type Groups } from './groups.js';
import type { Judge } from './judge.js';
import { endOfRun, KeySorter } from './key-sort.js';
import type { Partition } from './pairs.js';
import type { DoubtfulPair, Thresholds } from './resolver.js';
import { gather } from './shared-arrays.js';

/** How sure each row is of its cluster, and why. Threads write to it, each to the rows of its own components. */
export interface Standing {
  probability: Float32Array;
  /** Numbers from `Methods`. */
  method: Uint8Array;
}

export interface Doubts extends Standing {
  thresholds: Thresholds;
  /** Component by component. */
  edges: Edges;
  /** Each edge's component. */
  components: Uint32Array;
  /** The nodes at each edge's ends: the clusters that these edges touch, numbered component by component. */
  leftNodes: Uint32Array;
  rightNodes: Uint32Array;
  /** By node. */
  members: Groups;
}

/** Also turns each of these edges to begin at its lower identity. */
export function findDoubts(sets: DisjointSets, all: Edges, identity: Uint32Array) {
  const { cluster, clusterCount } = sets.number();
  const { left, right } = all;
  const between = new Uint32Array(left.length);
  let count = 0;
  for (let edge = 0; edge < left.length; edge++) {
    between[count] = edge;
    count += +(cluster[left[edge]] !== cluster[right[edge]]);
  }
  const sorted = between.subarray(0, count);
  const connected = new DisjointSets(clusterCount);
  for (let at = 0; at < count; at++) {
    const a = left[sorted[at]];
    const b = right[sorted[at]];
    connected.join(cluster[a], cluster[b]);
    if (identity[a] <= identity[b]) continue;
    left[sorted[at]] = b;
    right[sorted[at]] = a;
  }
  const components = sorted.map((edge) => connected.find(cluster[left[edge]]));
  new KeySorter().sort(components, sorted);

  const edges = edgesAt(all, sorted);
  // Node 0 holds all the rows that are in no doubt.
  const nodeOf = new Uint32Array(clusterCount);
  let nodes = 1;
  const [leftNodes, rightNodes] = [new Uint32Array(count), new Uint32Array(count)];
  for (let edge = 0; edge < count; edge++) {
    leftNodes[edge] = nodeOf[cluster[edges.left[edge]]] ||= nodes++;
    rightNodes[edge] = nodeOf[cluster[edges.right[edge]]] ||= nodes++;
  }
  return { edges, components, leftNodes, rightNodes, members: groupRows(gather(nodeOf, cluster, cluster), nodes) };
}

/** Clusters the components that begin in one stretch of the edges. `joined` holds pairs of rows, one after another. */
export function joinComponents(judge: Judge, doubts: Doubts, { index, count }: Partition) {
  const { components } = doubts;
  const joined: number[] = [];
  const review: DoubtfulPair[] = [];
  const onJoin: OnJoin = (a, b, sureness, by) => {
    joined.push(a.rows[0], b.rows[0]);
    admit(judge, doubts, a, b, sureness, by);
    admit(judge, doubts, b, a, sureness, by);
  };
  const [from, to] = [index, index + 1].map((piece) => Math.floor((components.length * piece) / count));
  for (let start = from === 0 ? 0 : endOfRun(components, from - 1), end; start < to; start = end) {
    end = endOfRun(components, start);
    const agglomeration = new Agglomeration(judge, doubts.thresholds, onJoin);
    addComponent(judge, doubts, start, end, agglomeration);
    agglomeration.run(review);
  }
  return { joined, review };
}

function addComponent(judge: Judge, doubts: Doubts, start: number, end: number, into: Agglomeration): void {
  const { identity } = judge.rows;
  const { leftNodes, rightNodes, members } = doubts;
  const { left, right, odds, method } = doubts.edges;
  const firstNode = leftNodes[start];
  const nodes: Node[] = [];
  const edges: number[] = [];
  for (let edge = start; edge < end; edge++) {
    edges.push(edge);
    for (let node = firstNode + nodes.length; node <= Math.max(leftNodes[edge], rightNodes[edge]); node++) {
      const rows: number[] = [];
      for (let at = members.starts[node]; at < members.starts[node + 1]; at++) rows.push(members.rows[at]);
      const { witnesses, isTrusted, marks } = entityOf(judge, rows);
      nodes.push({ rows, witnesses, isTrusted, marks, ties: new Map() });
    }
  }
  edges.sort(
    (x, y) => odds[y] - odds[x] || identity[left[x]] - identity[left[y]] || identity[right[x]] - identity[right[y]],
  );
  for (const edge of edges) {
    const a = nodes[leftNodes[edge] - firstNode];
    const b = nodes[rightNodes[edge] - firstNode];
    into.add(a, b, left[edge], right[edge], odds[edge], method[edge]);
  }
}

/** The side that joins is no surer of its new cluster than of the join. */
function admit(judge: Judge, standing: Standing, side: Entity, other: Entity, sureness: number, by: number): void {
  const { probability, method } = standing;
  const joins = side.isTrusted === other.isTrusted ? side.rows.length <= other.rows.length : other.isTrusted;
  if (!joins && side.rows.length > 1) return;
  for (const row of side.rows) {
    if (method[row] === judge.methods.alone) [method[row], probability[row]] = [by, joins ? sureness : 1];
    else if (joins) probability[row] = Math.min(probability[row], sureness);
  }
}
