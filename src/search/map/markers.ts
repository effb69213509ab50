import { covers, holds, overlaps, type Box, type Point } from '../../normalize/geography.js';
import { LEAST_SHOWN_TRUST, SQUARE_ZOOM } from '../../pipeline/publish/addresses/entries.js';
import type { Square } from './squares.js';

/** No reply has more features. Past it, the clusters grow. */
export const MAX_MARKERS = 1000;
/** From this zoom, addresses are shown one by one. */
export const CLOSE_ZOOM = 14;
export const MAX_ZOOM = 24;
/** A cluster is an eighth of a tile wide: 64 pixels of 512. */
const CELL_LEVELS = 3;
/** Cells are numbered within a double's 53 bits. */
const FINEST_LEVEL = 26;

/** A cluster, or with a count of 1, an address. */
export interface Marker extends Point {
  count: number;
  id?: string;
  approximate?: boolean;
}

interface Overlap {
  square: Square;
  box: Box;
  isCovered: boolean;
}

/** The markers for the cells of one level, or for each address; undefined as soon as there are too many. */
function markersAt(found: readonly Overlap[], level: number | 'addresses'): Marker[] | undefined {
  const side = level === 'addresses' ? 0 : 2 ** level;
  const usesSquares = level !== 'addresses' && level <= SQUARE_ZOOM;
  const cells = new Map<number, Marker>();
  // Until the end, a marker's point is the sum of its addresses' points.
  const add = (x: number, y: number, count: number, lon: number, lat: number): Marker => {
    const cell = side === 0 ? cells.size : Math.floor(x * side) * side + Math.floor(y * side);
    let marker = cells.get(cell);
    if (!marker) cells.set(cell, (marker = { count: 0, lon: 0, lat: 0, id: undefined, approximate: undefined }));
    marker.count += count;
    marker.lon += count * lon;
    marker.lat += count * lat;
    return marker;
  };
  for (const { square, box, isCovered } of found) {
    if (usesSquares && isCovered && square.count > 1) add(square.x, square.y, square.count, square.lon, square.lat);
    else {
      const { ids, trust, approximate, lon, lat, x, y } = square.pins;
      for (let at = 0; at < ids.length && cells.size <= MAX_MARKERS; at++) {
        if (trust[at] < LEAST_SHOWN_TRUST || !(isCovered || holds(box, { lon: lon[at], lat: lat[at] }))) continue;
        const marker = add(x[at], y[at], 1, lon[at], lat[at]);
        marker.id = ids[at];
        marker.approximate = approximate[at] === 1;
      }
    }
    if (cells.size > MAX_MARKERS) return undefined;
  }
  const mean = (sum: number, count: number) => Math.round((sum / count) * 1e6) / 1e6;
  return Array.from(cells.values(), (marker) => {
    const { count, lon, lat } = marker;
    return count === 1 ? marker : { count, lon: mean(lon, count), lat: mean(lat, count) };
  });
}

/**
 * What the map shows of a region. The counts add up to exactly the addresses in it: a square that lies wholly inside
 * gives the count made at publish, and one that an edge cuts is counted address by address.
 */
export function markersIn(squares: readonly Square[], region: readonly Box[], zoom: number): Marker[] {
  const found: Overlap[] = [];
  for (const box of region) {
    for (const square of squares) {
      if (square.count > 0 && overlaps(box, square)) found.push({ square, box, isCovered: covers(box, square) });
    }
  }
  let markers = zoom >= CLOSE_ZOOM ? markersAt(found, 'addresses') : undefined;
  let level = Math.min(Math.floor(zoom) + CELL_LEVELS, FINEST_LEVEL);
  if (found.length > 2 * MAX_MARKERS) level = Math.min(level, SQUARE_ZOOM);
  while (!markers) markers = markersAt(found, level--);
  return markers;
}
