import type { StyleSpecification } from 'maplibre-gl';
import { feature, mesh } from 'topojson-client';
import outlinesUrl from 'us-atlas/counties-10m.json?url';

export const PINS = 'pins';
/** The server's clusters are at their finest here. Closer in, its tiles are drawn larger. */
const FINEST_TILES = 20;

type Topology = Parameters<typeof feature>[0];
type Shapes = Parameters<typeof mesh>[1];

/** State and county outlines from the Census Bureau, bundled so that the map needs no other server. */
export async function mapStyle(basemapUrl: string | null): Promise<StyleSpecification> {
  const topology = (await (await fetch(outlinesUrl)).json()) as Topology;
  const { states, counties } = topology.objects;
  const size = ['interpolate', ['linear'], ['log10', ['get', 'count']], 0, 6, 0.3, 11, 3, 17, 6, 26] as never;
  const pins = { source: 'addresses', 'source-layer': 'addresses' };
  return {
    version: 8,
    sources: {
      states: { type: 'geojson', data: feature(topology, states), attribution: 'US Census Bureau' },
      counties: { type: 'geojson', data: mesh(topology, counties as Shapes, (a, b) => a !== b) },
      addresses: {
        type: 'vector',
        tiles: [`${location.origin}/v1/addresses/tiles/{z}/{x}/{y}.mvt`],
        maxzoom: FINEST_TILES,
      },
      ...(basemapUrl && { streets: { type: 'raster', tiles: [basemapUrl], tileSize: 256 } }),
    },
    layers: [
      { id: 'water', type: 'background', paint: { 'background-color': '#e3ebf1' } },
      { id: 'land', type: 'fill', source: 'states', paint: { 'fill-color': '#fbfbf9' } },
      ...(basemapUrl ? [{ id: 'streets', type: 'raster', source: 'streets' } as const] : []),
      {
        id: 'counties',
        type: 'line',
        source: 'counties',
        minzoom: 4,
        paint: { 'line-color': '#cdd3d8', 'line-width': 0.7 },
      },
      { id: 'states', type: 'line', source: 'states', paint: { 'line-color': '#9aa5ae' } },
      {
        id: PINS,
        type: 'circle',
        ...pins,
        paint: {
          'circle-radius': size,
          'circle-color': ['case', ['==', ['get', 'approximate'], true], '#b7791f', '#1f5f8b'],
          'circle-opacity': 0.9,
          'circle-stroke-color': '#fff',
          'circle-stroke-width': 1.5,
        },
      },
      {
        // With no glyph server in the style, MapLibre draws text in the browser's own fonts.
        id: 'counts',
        type: 'symbol',
        ...pins,
        filter: ['>', ['get', 'count'], 1],
        layout: {
          'text-field': [
            'case',
            ['<', ['get', 'count'], 1000],
            ['to-string', ['get', 'count']],
            ['concat', ['to-string', ['round', ['/', ['get', 'count'], 1000]]], 'k'],
          ],
          'text-font': ['sans-serif'],
          'text-size': 11,
          'text-allow-overlap': true,
        },
        paint: { 'text-color': '#fff' },
      },
    ],
  };
}
