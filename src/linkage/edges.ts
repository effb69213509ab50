import { groupRows } from './groups.js';
import type { RowPair } from './resolver.js';

const MOST_ODDS = 1e30;

/** Scored pairs of rows, as plain arrays that a thread can hand over. */
export interface Edges {
  left: Uint32Array;
  right: Uint32Array;
  odds: Float32Array;
  /** A number from `Methods`. */
  method: Uint8Array;
}

const allocate = (length: number): Edges => ({
  left: new Uint32Array(length),
  right: new Uint32Array(length),
  odds: new Float32Array(length),
  method: new Uint8Array(length),
});

export function concatEdges(pieces: readonly Edges[]): Edges {
  const all = allocate(pieces.reduce((total, { left }) => total + left.length, 0));
  let start = 0;
  for (const piece of pieces) {
    for (const part of ['left', 'right', 'odds', 'method'] as const) all[part].set(piece[part], start);
    start += piece.left.length;
  }
  return all;
}

export const firstEdges = ({ left, right, odds, method }: Edges, count: number): Edges => ({
  left: left.subarray(0, count),
  right: right.subarray(0, count),
  odds: odds.subarray(0, count),
  method: method.subarray(0, count),
});

export function edgesAt(all: Edges, places: Uint32Array): Edges {
  const { left, right, odds, method } = allocate(places.length);
  for (let at = 0; at < places.length; at++) {
    left[at] = all.left[places[at]];
    right[at] = all.right[places[at]];
    odds[at] = all.odds[places[at]];
    method[at] = all.method[places[at]];
  }
  return { left, right, odds, method };
}

export const renumberedEdges = (edges: Edges, numberOf: (row: number) => number): Edges => ({
  ...edges,
  left: edges.left.map(numberOf),
  right: edges.right.map(numberOf),
});

/** Each pair of the `size` rows once, and none of the `barred` pairs. */
export function distinctEdges(all: Edges, size: number, barred: readonly RowPair[]): Edges {
  const lows = all.left.map((row, edge) => Math.min(row, all.right[edge]));
  const isBarred = new Set(barred.map(([a, b]) => Math.min(a, b) * size + Math.max(a, b)));
  const lastLowOf = new Int32Array(size).fill(-1);
  const kept = groupRows(lows, size).rows.filter((edge) => {
    const low = lows[edge];
    const high = all.left[edge] + all.right[edge] - low;
    if (lastLowOf[high] === low) return false;
    lastLowOf[high] = low;
    return isBarred.size === 0 || !isBarred.has(low * size + high);
  });
  return edgesAt(all, kept);
}

export class EdgeList {
  private edges = allocate(16);
  private used = 0;

  add(left: number, right: number, odds: number, method: number): void {
    if (this.used === this.edges.left.length) this.edges = concatEdges([this.edges, allocate(3 * this.used)]);
    const { edges } = this;
    edges.left[this.used] = left;
    edges.right[this.used] = right;
    edges.odds[this.used] = Math.min(odds, MOST_ODDS);
    edges.method[this.used++] = method;
  }

  toEdges(): Edges {
    return concatEdges([firstEdges(this.edges, this.used)]);
  }
}
