import { z } from 'zod';
import type { Box } from '../../normalize/geography.js';
import { sumOf } from '../../normalize/sum.js';

import { addressQuery, type BucketMirror } from '../addresses/bucket-mirror.js';
import { CLOSE_ZOOM, markersIn } from './markers.js';
import type { SquareRow, Squares } from './squares.js';

export type SquareMirror = BucketMirror<SquareRow, Squares>;

const LABELS = addressQuery('address_labels', ['full_address']);

const featureSchema = z.object({
  type: z.literal('Feature'),
  geometry: z.object({ type: z.literal('Point'), coordinates: z.array(z.number()).length(2) }),
  properties: z.object({
    count: z.int().describe('How many addresses it stands for. The other properties are there when that is 1.'),
    id: z.string().optional(),
    approximate: z.boolean().optional().describe('The point is the centre of the ZIP or city.'),
    full_address: z.string().optional().describe(`From zoom ${CLOSE_ZOOM}.`),
  }),
});
export type MapFeature = z.infer<typeof featureSchema>;

export const mapSchema = z.object({ type: z.literal('FeatureCollection'), features: z.array(featureSchema) }).meta({
  id: 'AddressMap',
  example: {
    type: 'FeatureCollection',
    features: [
      { type: 'Feature', geometry: { type: 'Point', coordinates: [-72.58, 44.26] }, properties: { count: 412 } },
    ],
  },
});

export async function mapFeatures(mirror: SquareMirror, region: readonly Box[], zoom: number): Promise<MapFeature[]> {
  const [{ markers }, addresses] = await mirror.read((squares) => {
    const found = markersIn(squares, region, zoom);
    return { markers: found, ids: zoom < CLOSE_ZOOM ? [] : found.flatMap(({ id }) => id ?? []) };
  }, LABELS);
  return markers.map(({ count, lon, lat, id, approximate }) => {
    const properties: MapFeature['properties'] = id ? { count, id, approximate } : { count };
    if (id && addresses.has(id)) properties.full_address = addresses.get(id)?.full_address as string;
    return { type: 'Feature', geometry: { type: 'Point', coordinates: [lon, lat] }, properties };
  });
}

export const extentSchema = z
  .object({
    count: z.int().describe('The addresses on the map.'),
    bbox: z
      .array(z.number())
      .length(4)
      .nullable()
      .describe('West, south, east and north. West is greater than east where it crosses the antimeridian.'),
  })
  .meta({ id: 'AddressExtent', example: { count: 412, bbox: [-73.4, 42.7, -71.5, 45] } });

/** The narrowest box around everything shown: it leaves out the widest span of longitudes with nothing in it. */
export async function mapExtent(mirror: SquareMirror): Promise<z.infer<typeof extentSchema>> {
  const [{ sheet }] = await mirror.read((squares) => ({ sheet: squares.sheet, ids: [] }));
  const shown = (column: Float64Array) => column.filter((_, square) => sheet.count[square] > 0);
  const counts = [...shown(sheet.count)];
  if (counts.length === 0) return { count: 0, bbox: null };
  const south = shown(sheet.south).reduce((a, b) => Math.min(a, b));
  const north = shown(sheet.north).reduce((a, b) => Math.max(a, b));
  const lons = new Float64Array([...shown(sheet.west), ...shown(sheet.east)]).sort();
  let [west, east, widestGap] = [lons[0], lons[lons.length - 1], 360 - lons[lons.length - 1] + lons[0]];
  for (let at = 1; at < lons.length; at++) {
    if (lons[at] - lons[at - 1] > widestGap)
      [west, east, widestGap] = [lons[at], lons[at - 1], lons[at] - lons[at - 1]];
  }
  return { count: sumOf(counts, (count) => count), bbox: [west, south, east, north] };
}
