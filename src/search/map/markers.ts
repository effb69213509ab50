import { covers, holds, type Box, type Point } from '../../normalize/geography.js';
import { LEAST_SHOWN_TRUST, SQUARE_ZOOM } from '../../pipeline/publish/addresses/entries.js';
import type { Squares } from './squares.js';

/** No reply has more features. Past it, the clusters grow. */
export const MAX_MARKERS = 1000;
/** From this zoom, addresses are shown one by one. */
export const CLOSE_ZOOM = 14;
export const MAX_ZOOM = 24;
/** A cluster is an eighth of a tile wide: 64 pixels of 512. */
const CELL_LEVELS = 3;
/** Cells are numbered within a double's 53 bits. */
const FINEST_LEVEL = 26;
const ANY_PIN = -1;

/** A cluster, or with a count of 1, an address. */
export interface Marker extends Point {
  count: number;
  id?: string;
  approximate?: boolean;
}

/** The squares that touch one box of a region. */
interface Touching {
  box: Box;
  found: number[];
}

/** The markers for the cells of one level, or for each address; undefined as soon as there are too many. */
function markersAt(squares: Squares, region: readonly Touching[], level: number | 'addresses'): Marker[] | undefined {
  const { sheet } = squares;
  const side = level === 'addresses' ? 0 : 2 ** level;
  const usesSquares = level !== 'addresses' && level <= SQUARE_ZOOM;
  // A cell has the sums of its addresses' points, and where one of them is: at `pin` in `square`.
  const cells = new Map<number, { count: number; lon: number; lat: number; square: number; pin: number }>();
  const add = (x: number, y: number, count: number, lon: number, lat: number, square: number, pin: number) => {
    const key = side === 0 ? cells.size : Math.floor(x * side) * side + Math.floor(y * side);
    const cell = cells.get(key);
    if (!cell) return void cells.set(key, { count, lon: count * lon, lat: count * lat, square, pin });
    cell.count += count;
    cell.lon += count * lon;
    cell.lat += count * lat;
  };
  for (const { box, found } of region) {
    for (const square of found) {
      if (sheet.count[square] === 0) continue;
      const isCovered = covers(box, squares.boundsOf(square));
      if (usesSquares && isCovered) {
        add(
          sheet.x[square],
          sheet.y[square],
          sheet.count[square],
          sheet.lon[square],
          sheet.lat[square],
          square,
          ANY_PIN,
        );
      } else {
        const { trust, lon, lat, x, y } = squares.pinsOf(square);
        for (let pin = 0; pin < trust.length && cells.size <= MAX_MARKERS; pin++) {
          const isShown =
            trust[pin] >= LEAST_SHOWN_TRUST && (isCovered || holds(box, { lon: lon[pin], lat: lat[pin] }));
          if (isShown) add(x[pin], y[pin], 1, lon[pin], lat[pin], square, pin);
        }
      }
      if (cells.size > MAX_MARKERS) return undefined;
    }
  }
  const mean = (sum: number, count: number) => Math.round((sum / count) * 1e6) / 1e6;
  return Array.from(cells.values(), ({ count, lon, lat, square, pin }) => {
    if (count > 1) return { count, lon: mean(lon, count), lat: mean(lat, count) };
    const { ids, trust, approximate } = squares.pinsOf(square);
    const at = pin === ANY_PIN ? trust.findIndex((each) => each >= LEAST_SHOWN_TRUST) : pin;
    return { count, lon, lat, id: ids[at], approximate: approximate[at] };
  });
}

/**
 * What the map shows of a region. The counts add up to exactly the addresses in it: a square that lies wholly inside
 * gives the count made at publish, and one that an edge cuts is counted address by address.
 */
export function markersIn(squares: Squares, boxes: readonly Box[], zoom: number): Marker[] {
  const region = boxes.map((box) => ({ box, found: squares.touching(box) }));
  let markers = zoom >= CLOSE_ZOOM ? markersAt(squares, region, 'addresses') : undefined;
  let level = Math.min(Math.floor(zoom) + CELL_LEVELS, FINEST_LEVEL);
  if (region.some(({ found }) => found.length > 2 * MAX_MARKERS)) level = Math.min(level, SQUARE_ZOOM);
  while (!markers) markers = markersAt(squares, region, level--);
  return markers;
}
