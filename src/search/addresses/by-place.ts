import {
  holds,
  METRES_PER_DEGREE,
  metresBetween,
  overlaps,
  regionAround,
  type Box,
  type Point,
} from '../../normalize/geography.js';
import type { Squares } from '../map/squares.js';
import type { BestHits } from './best-hits.js';

export interface Filters {
  /** In hundredths. */
  leastTrust: number;
  region?: Box[];
  circle?: Point & { metres: number };
}

/** The distance from the circle's centre, or 0 with no circle; undefined for an address that the filters leave out. */
export function passes({ leastTrust, region, circle }: Filters, trust: number, point: Point): number | undefined {
  if (trust < leastTrust || (region && !region.some((box) => holds(box, point)))) return undefined;
  if (!circle) return 0;
  const metres = metresBetween(circle, point);
  return metres <= circle.metres ? metres : undefined;
}

/** No point of the box is nearer than this. */
function leastDistance(from: Point, { west, south, east, north }: Box): number {
  const reach = ((east - west + north - south) / 2) * METRES_PER_DEGREE;
  return metresBetween(from, { lon: (west + east) / 2, lat: (south + north) / 2 }) - reach;
}

/** Whether any address in the box could pass. */
export function mayPass({ region, circle }: Filters, bounds: Box): boolean {
  if (region && !region.some((box) => overlaps(box, bounds))) return false;
  return !circle || leastDistance(circle, bounds) <= circle.metres;
}

/** Finds addresses with no text to go by: nearest first, or else square by square. */
export function findByPlace(squares: Squares, filters: Filters, best: BestHits): void {
  const { circle, region = [] } = filters;
  const touching = new Set(
    (circle ? regionAround(circle, circle.metres) : region).flatMap((box) => squares.touching(box)),
  );
  const near = Array.from(touching, (square) => ({
    square,
    least: circle ? leastDistance(circle, squares.boundsOf(square)) : 0,
  }));
  for (const { square, least } of near.sort((a, b) => a.least - b.least || a.square - b.square)) {
    const bucket = circle ? '' : squares.sheet.buckets[square];
    if (circle ? least > (best.last?.metres ?? Infinity) : !best.admits(0, 0, bucket)) continue;
    if (!mayPass(filters, squares.boundsOf(square))) continue;
    const { ids, trust, lon, lat } = squares.pinsOf(square);
    for (let at = 0; at < ids.length; at++) {
      const metres = passes(filters, trust[at], { lon: lon[at], lat: lat[at] });
      if (metres === undefined || !best.admits(0, metres, bucket)) continue;
      best.offer({ position: [0, metres, bucket, ids[at]], id: ids[at], cost: 0, metres });
    }
  }
}
