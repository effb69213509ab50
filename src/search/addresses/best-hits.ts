import { z } from 'zod';

/** Where a hit stands: by its tier, then its cost or distance, then its bucket, then its place in that. */
export const positionSchema = z.tuple([z.int().min(0).max(1000), z.number().min(0), z.string(), z.string()]);
export type Position = z.infer<typeof positionSchema>;

export interface Found {
  position: Position;
  id: string;
  cost: number;
  metres?: number;
}

const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

const compareBucket = (tier: number, rank: number, bucket: string, other: Position): number =>
  tier - other[0] || rank - other[1] || compareText(bucket, other[2]);

const compare = (a: Position, b: Position): number => compareBucket(a[0], a[1], a[2], b) || compareText(a[3], b[3]);

/** The first hits after a cursor, of all that are offered in any order. */
export class BestHits {
  readonly hits: Found[] = [];

  constructor(
    private readonly size: number,
    readonly after?: Position,
  ) {}

  /** The last hit kept, once there are enough. */
  get last(): Found | undefined {
    return this.hits[this.size - 1];
  }

  /** Whether any hit of this bucket could be kept, so that it is worth unpacking. */
  admits(tier: number, rank: number, bucket: string): boolean {
    const { after, last } = this;
    if (last && compareBucket(tier, rank, bucket, last.position) > 0) return false;
    return !after || compareBucket(tier, rank, bucket, after) >= 0;
  }

  offer(hit: Found): void {
    if (this.after && compare(hit.position, this.after) <= 0) return;
    let at = this.hits.length;
    while (at > 0 && compare(hit.position, this.hits[at - 1].position) < 0) at--;
    if (at === this.size) return;
    this.hits.splice(at, 0, hit);
    if (this.hits.length > this.size) this.hits.pop();
  }
}
