/** South, north, west and east edges of the states and territories, generously. */
const US_REGIONS = [
  [24, 49.6, -125.5, -66.5],
  [51, 72, -180, -129],
  [51, 54, 172, 180],
  [18.5, 29, -179, -154],
  [17.5, 18.7, -68.2, -64.4],
  [2, 21, 131, 173],
  [-15, -10.5, -172, -168],
];

const isInUs = (lat: number, lon: number): boolean =>
  US_REGIONS.some((region) => lat >= region[0] && lat <= region[1] && lon >= region[2] && lon <= region[3]);

const DEGREES = /^([-+]?\d{1,3}(?:[.,]\d+)?) ?°? ?([NSEW])?$/i;

/** Reads `-73.17`, `-73,17`, `(73.17)` and `73.17 W`, to six places; NaN for anything else. */
export function parseDegrees(text: string): number {
  let degrees = text === '' ? NaN : Number(text);
  if (Number.isNaN(degrees)) {
    const parts = DEGREES.exec(
      text
        .replace(/^'/, '')
        .replace('\u2212', '-')
        .replace(/^\((.*)\)$|^(.*)-$/, '-$1$2'),
    );
    if (!parts) return NaN;
    degrees = Number(parts[1].replace(',', '.'));
    if (/[SW]/i.test(parts[2] ?? '')) degrees = -Math.abs(degrees);
  }
  return Math.round(degrees * 1e6) / 1e6;
}

/** Where a point must be: in a US state that its row names, probably in the US, or anywhere. */
export type Expected = 'state' | 'us' | 'anywhere';

/** `[lat, lon]`, put right where they were swapped or lost their minus sign; undefined where they are no real place. */
export function placePoint(lat: number, lon: number, expected: Expected): [number, number] | undefined {
  if (!(Math.abs(lat) <= 180 && Math.abs(lon) <= 180) || (lat === 0 && lon === 0)) return undefined;
  if (expected !== 'anywhere') {
    if (isInUs(lat, lon)) return [lat, lon];
    if (isInUs(lon, lat)) return [lon, lat];
    if (expected === 'state') return isInUs(lat, -lon) ? [lat, -lon] : undefined;
    if (lat === 0 || lon === 0) return undefined;
  }
  if (Math.abs(lat) <= 90) return [lat, lon];
  return Math.abs(lon) <= 90 ? [lon, lat] : undefined;
}
