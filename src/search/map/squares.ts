import type { addressSquare } from '../../db/schema/address.js';
import { mercatorX, mercatorY, type Box, type Point } from '../../normalize/geography.js';
import { splitEntries, unpackEntry } from '../../pipeline/publish/addresses/entries.js';

export type SquareRow = typeof addressSquare.$inferSelect;

/** A square's addresses, column by column. `x` and `y` are Web Mercator. */
export interface Pins {
  ids: string[];
  trust: Uint8Array;
  approximate: Uint8Array;
  lon: Float64Array;
  lat: Float64Array;
  x: Float64Array;
  y: Float64Array;
}

/** Its point is the centre of the `count` addresses that the map shows, and its box holds all of its addresses. */
export class Square implements Box, Point {
  readonly bucket: string;
  readonly count: number;
  readonly lon: number;
  readonly lat: number;
  readonly west: number;
  readonly south: number;
  readonly east: number;
  readonly north: number;
  readonly x: number;
  readonly y: number;
  private entries: string | Pins;

  constructor(row: SquareRow) {
    ({ bucket: this.bucket, count: this.count, lon: this.lon, lat: this.lat, entries: this.entries } = row);
    ({ west: this.west, south: this.south, east: this.east, north: this.north } = row);
    [this.x, this.y] = [mercatorX(row.west), mercatorY(row.north)];
  }

  /** Unpacked when first needed: far out, the count and centre are enough. */
  get pins(): Pins {
    if (typeof this.entries !== 'string') return this.entries;
    const entries = splitEntries(this.entries).map(unpackEntry);
    const lon = new Float64Array(entries.map((entry) => entry.lon));
    const lat = new Float64Array(entries.map((entry) => entry.lat));
    return (this.entries = {
      ids: entries.map(({ id }) => id),
      trust: new Uint8Array(entries.map(({ trust }) => trust)),
      approximate: new Uint8Array(entries.map(({ approximate }) => Number(approximate))),
      lon,
      lat,
      x: lon.map(mercatorX),
      y: lat.map(mercatorY),
    });
  }
}

export class Squares {
  private readonly byBucket = new Map<string, Square>();
  private sorted?: Square[];

  set(row: SquareRow): void {
    if (row.entries === '') this.byBucket.delete(row.bucket);
    else this.byBucket.set(row.bucket, new Square(row));
    this.sorted = undefined;
  }

  /** In the order of their buckets, so that every process gives the same reply. */
  get all(): Square[] {
    return (this.sorted ??= [...this.byBucket.values()].sort((a, b) => (a.bucket < b.bucket ? -1 : 1)));
  }
}
