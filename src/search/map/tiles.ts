import vtPbf from 'vt-pbf';
import { UserError } from '../../normalize/errors.js';
import { latitudeAt, mercatorX, mercatorY, type Box } from '../../normalize/geography.js';
import type { MapFeature } from './address-map.js';

export const TILE_LAYER = 'addresses';
const EXTENT = 4096;
/** Less than the gap between any two stored coordinates. */
const HAIR = 1e-12;

export interface Tile {
  z: number;
  x: number;
  y: number;
}

/** A tile has its west and north edges and not the others, so each address is in exactly one tile of a zoom. */
export function boxOfTile({ z, x, y }: Tile): Box {
  const side = 2 ** z;
  if (x >= side || y >= side) throw new UserError(`At zoom ${z}, x and y must be below ${side}`);
  return {
    west: (360 * x) / side - 180,
    east: x === side - 1 ? 180 : (360 * (x + 1)) / side - 180 - HAIR,
    north: y === 0 ? 90 : latitudeAt(y / side),
    south: y === side - 1 ? -90 : latitudeAt((y + 1) / side) + HAIR,
  };
}

/** A Mapbox Vector Tile with one layer of points. */
export function encodeTile({ z, x, y }: Tile, features: readonly MapFeature[]): Buffer {
  const pixel = (share: number, tile: number) =>
    Math.min(EXTENT - 1, Math.max(0, Math.floor((share * 2 ** z - tile) * EXTENT)));
  const points = features.map(({ geometry: { coordinates }, properties }) => ({
    type: 1 as const,
    geometry: [[pixel(mercatorX(coordinates[0]), x), pixel(mercatorY(coordinates[1]), y)]],
    tags: properties,
  }));
  return Buffer.from(vtPbf.fromGeojsonVt({ [TILE_LAYER]: { features: points } }, { version: 2, extent: EXTENT }));
}
