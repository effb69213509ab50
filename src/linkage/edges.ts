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

export class EdgeList {
  private readonly full: Edges[] = [];
  private open = allocate(16);
  private used = 0;

  add(left: number, right: number, odds: number, method: number): void {
    if (this.used === this.open.left.length) {
      this.full.push(this.open);
      this.open = allocate(Math.min(4 * this.used, 1 << 16));
      this.used = 0;
    }
    const { open } = this;
    open.left[this.used] = left;
    open.right[this.used] = right;
    open.odds[this.used] = Math.min(odds, MOST_ODDS);
    open.method[this.used++] = method;
  }

  pieces(): Edges[] {
    const { left, right, odds, method } = this.open;
    const { used } = this;
    const last = { left: left.slice(0, used), right: right.slice(0, used), odds: odds.slice(0, used) };
    return [...this.full, { ...last, method: method.slice(0, used) }];
  }
}
