export interface Point {
  lon: number;
  lat: number;
}

/** Edges are included. It never crosses the antimeridian: a region that does is two boxes. */
export interface Box {
  west: number;
  south: number;
  east: number;
  north: number;
}

const RADIANS = Math.PI / 180;
const EARTH_RADIUS_M = 6_371_008.8;
export const METRES_PER_DEGREE = EARTH_RADIUS_M * RADIANS;

export function metresBetween(a: Point, b: Point): number {
  const across = Math.sin(((b.lon - a.lon) * RADIANS) / 2) ** 2 * Math.cos(a.lat * RADIANS) * Math.cos(b.lat * RADIANS);
  const haversine = Math.sin(((b.lat - a.lat) * RADIANS) / 2) ** 2 + across;
  return 2 * EARTH_RADIUS_M * Math.asin(Math.min(1, Math.sqrt(haversine)));
}

const withinUnit = (share: number): number => Math.min(1 - 1e-12, Math.max(0, share));

/** Web Mercator, from 0 at the west and north edges of the map up to 1. */
export const mercatorX = (lon: number): number => withinUnit(lon / 360 + 0.5);
export const mercatorY = (lat: number): number => withinUnit(0.5 - Math.atanh(Math.sin(lat * RADIANS)) / (2 * Math.PI));
export const latitudeAt = (y: number): number => Math.atan(Math.sinh(Math.PI * (1 - 2 * y))) / RADIANS;

const wrapped = (lon: number): number => (Math.abs(lon) <= 180 ? lon : lon - 360 * Math.floor((lon + 180) / 360));

/** The region of a bounding box. One across the antimeridian has its west beyond its east, or an edge beyond 180. */
export function regionOf({ west, south, east, north }: Box): Box[] {
  const between = (from: number, to: number): Box => ({ west: from, south, east: to, north });
  if (east - west >= 360) return [between(-180, 180)];
  const [from, to] = [wrapped(west), wrapped(east)];
  return from <= to ? [between(from, to)] : [between(from, 180), between(-180, to)];
}

/** A region that holds everything within this distance of a point. */
export function regionAround({ lon, lat }: Point, metres: number): Box[] {
  const degrees = metres / METRES_PER_DEGREE;
  const reachesPole = Math.abs(lat) + degrees >= 90;
  const across = reachesPole ? 180 : degrees / Math.cos((Math.abs(lat) + degrees) * RADIANS);
  return regionOf({ west: lon - across, south: lat - degrees, east: lon + across, north: lat + degrees });
}

export const holds = (box: Box, { lon, lat }: Point): boolean =>
  lon >= box.west && lon <= box.east && lat >= box.south && lat <= box.north;

export const covers = (box: Box, inner: Box): boolean =>
  inner.west >= box.west && inner.east <= box.east && inner.south >= box.south && inner.north <= box.north;

export const overlaps = (a: Box, b: Box): boolean =>
  a.west <= b.east && a.east >= b.west && a.south <= b.north && a.north >= b.south;

export function boundsOf(points: readonly Point[]): Box {
  const box = { west: 180, south: 90, east: -180, north: -90 };
  for (const { lon, lat } of points) {
    if (lon < box.west) box.west = lon;
    if (lon > box.east) box.east = lon;
    if (lat < box.south) box.south = lat;
    if (lat > box.north) box.north = lat;
  }
  return box;
}
