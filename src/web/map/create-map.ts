import {
  Map as MapLibre,
  NavigationControl,
  setWorkerUrl,
  type MapLayerMouseEvent,
  type StyleSpecification,
} from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import 'maplibre-gl/dist/maplibre-gl.css';
import { authorization } from '../api.js';
import { PINS } from './style.js';

export type Point = [lon: number, lat: number];
type Bounds = [number, number, number, number];

/** From here in, the server gives single addresses, so what still clusters stands on one spot. */
export const STREET_ZOOM = 16;
const ZOOM_STEP = 2;
const UNITED_STATES: Bounds = [-125, 24, -66, 50];

interface MapOptions {
  style: StyleSpecification;
  /** West may be greater than east, across the antimeridian. */
  extent: number[] | null;
  onAddress: (id: string) => void;
  onSpot: (point: Point) => void;
}

setWorkerUrl(workerUrl);

export function createMap(container: HTMLElement, { style, extent, onAddress, onSpot }: MapOptions): MapLibre {
  const [west, south, east, north] = extent ?? UNITED_STATES;
  const map = new MapLibre({
    container,
    style,
    hash: true,
    bounds: [west > east ? west - 360 : west, south, east, north],
    fitBoundsOptions: { padding: 50, maxZoom: 9 },
    dragRotate: false,
    maxPitch: 0,
    // The key goes to our own tiles, never to a basemap's server.
    transformRequest: (url) => ({ url, headers: url.startsWith(`${location.origin}/`) ? authorization() : {} }),
  });
  map.addControl(new NavigationControl({ showCompass: false }));
  map.on('mouseenter', PINS, () => (map.getCanvas().style.cursor = 'pointer'));
  map.on('mouseleave', PINS, () => (map.getCanvas().style.cursor = ''));
  map.on('click', PINS, ({ features = [] }: MapLayerMouseEvent) => {
    const [{ geometry, properties }] = features;
    const point = (geometry as GeoJSON.Point).coordinates as Point;
    const { id } = properties as { id?: string };
    if (id && features.every((feature) => feature.properties.id === id)) onAddress(id);
    else if (map.getZoom() >= STREET_ZOOM) onSpot(point);
    else map.easeTo({ center: point, zoom: map.getZoom() + ZOOM_STEP });
  });
  map.on('movestart', () => container.setAttribute('aria-busy', 'true'));
  map.on('idle', () => container.setAttribute('aria-busy', 'false'));
  return map;
}
