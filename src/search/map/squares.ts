import type { addressSquare } from '../../db/schema/address.js';
import { mercatorX, mercatorY, type Box } from '../../normalize/geography.js';
import { splitEntries, SQUARE_SUMMARY, unpackEntry } from '../../pipeline/publish/addresses/entries.js';

export type SquareRow = typeof addressSquare.$inferSelect;

/** A square's addresses, column by column. `x` and `y` are Web Mercator. */
interface Pins {
  ids: string[];
  trust: number[];
  approximate: boolean[];
  lon: number[];
  lat: number[];
  x: number[];
  y: number[];
}

function unpackPins(packed: string): Pins {
  const entries = splitEntries(packed).map(unpackEntry);
  const lon = entries.map((entry) => entry.lon);
  const lat = entries.map((entry) => entry.lat);
  return {
    ids: entries.map(({ id }) => id),
    trust: entries.map(({ trust }) => trust),
    approximate: entries.map(({ approximate }) => approximate),
    lon,
    lat,
    x: lon.map(mercatorX),
    y: lat.map(mercatorY),
  };
}

type Summary = Record<(typeof SQUARE_SUMMARY)[number] | 'x' | 'y', Float64Array>;

/**
 * The squares that have addresses, in the order of their buckets and column by column, since each request passes over
 * all of them. `count`, `lon` and `lat` are of the addresses that the map shows; the bounds hold the others too.
 */
interface Sheet extends Summary {
  buckets: string[];
}

export class Squares {
  private readonly rows = new Map<string, SquareRow>();
  private readonly unpacked = new Map<string, Pins>();
  private built?: Sheet;

  set(row: SquareRow): void {
    if (row.entries === '') this.rows.delete(row.bucket);
    else this.rows.set(row.bucket, row);
    this.unpacked.delete(row.bucket);
    this.built = undefined;
  }

  get sheet(): Sheet {
    if (this.built) return this.built;
    const buckets = [...this.rows.keys()].sort();
    const rows = buckets.map((bucket) => this.rows.get(bucket) as SquareRow);
    const [count, lon, lat, west, south, east, north] = SQUARE_SUMMARY.map(
      (name) => new Float64Array(rows.map((row) => row[name])),
    );
    return (this.built = {
      buckets,
      count,
      lon,
      lat,
      west,
      south,
      east,
      north,
      x: west.map(mercatorX),
      y: north.map(mercatorY),
    });
  }

  /** The squares, as places in the sheet, whose bounds touch the box. */
  touching(box: Box): number[] {
    const { west, south, east, north } = this.sheet;
    const found: number[] = [];
    for (let at = 0; at < west.length; at++) {
      if (west[at] <= box.east && east[at] >= box.west && south[at] <= box.north && north[at] >= box.south)
        found.push(at);
    }
    return found;
  }

  boundsOf(square: number): Box {
    const { west, south, east, north } = this.sheet;
    return { west: west[square], south: south[square], east: east[square], north: north[square] };
  }

  /** Unpacked when first needed: far out, the count and centre are enough. */
  pinsOf(square: number): Pins {
    const bucket = this.sheet.buckets[square];
    let pins = this.unpacked.get(bucket);
    if (!pins) this.unpacked.set(bucket, (pins = unpackPins((this.rows.get(bucket) as SquareRow).entries)));
    return pins;
  }
}
