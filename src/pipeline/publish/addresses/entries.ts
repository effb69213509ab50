import { TIER_FLOORS } from '../../../golden/trust.js';
import type { Cell, MartRow } from '../../../kinds/kind.js';
import { boxLine } from '../../../normalize/address/boxes.js';
import { mercatorX, mercatorY } from '../../../normalize/geography.js';

/** What search and the map know of an address. Packed, it is `id|trust|approximate|lon|lat|unit#number;`. */
export interface Entry {
  id: string;
  /** In hundredths. */
  trust: number;
  approximate: boolean;
  /** NaN for an address with no pin. */
  lon: number;
  lat: number;
  unit: string;
  /** Of the house, or of the box. */
  number: string;
}

/** The map shows no address that is trusted less. */
export const LEAST_SHOWN_TRUST = 100 * TIER_FLOORS.ai_extracted;

/** Squares are the map tiles of this zoom, about 30 km wide: few enough to pass over all of them in each request. */
export const SQUARE_ZOOM = 10;

export const SQUARE_SUMMARY = ['count', 'lon', 'lat', 'west', 'south', 'east', 'north'] as const;

/** The mart's columns that decide an address's buckets. */
export const BUCKET_COLUMNS = ['street_name', 'po_box', 'city', 'state', 'zip5', 'lon', 'lat'];

const SEPARATOR = /[|#;]/;

function field(cell: Cell): string {
  const text = (cell ?? '') as string;
  return SEPARATOR.test(text) ? text.split(SEPARATOR).join(' ') : text;
}

/** A box is filed as a number on the street `PO BOX` or `RR 3 BOX`. */
function filedAs({ street_number, street_name, po_box }: MartRow): { street: string; number: string } {
  if (street_name || !po_box) return { street: field(street_name), number: field(street_number) };
  const line = boxLine(field(po_box));
  const space = line.lastIndexOf(' ');
  return { street: line.slice(0, space), number: line.slice(space + 1) };
}

export const streetBucketOf = (row: MartRow): string =>
  `${filedAs(row).street}|${field(row.city)}|${field(row.state)}|${field(row.zip5)}`;

/** '' for an address with no pin. */
export function squareBucketOf({ lon, lat }: MartRow): string {
  if (lon === null || lat === null) return '';
  const [x, y] = [mercatorX(lon as number), mercatorY(lat as number)];
  return `${Math.floor(x * 2 ** SQUARE_ZOOM)}/${Math.floor(y * 2 ** SQUARE_ZOOM)}`;
}

export function packEntry(row: MartRow): string {
  const trust = Math.round(100 * (row.confidence as number));
  const point = `${row.approximate ? '~' : ''}|${row.lon ?? ''}|${row.lat ?? ''}`;
  return `${row.master_address_id as string}|${trust}|${point}|${field(row.unit)}#${filedAs(row).number};`;
}

export const splitEntries = (packed: string): string[] => packed.match(/[^;]+;/g) ?? [];

export const idOfEntry = (packed: string): string => packed.slice(0, packed.indexOf('|'));

export function unpackEntry(packed: string): Entry {
  const [id, trust, approximate, lon, lat, place] = packed.split('|');
  const mark = place.indexOf('#');
  return {
    id,
    trust: Number(trust),
    approximate: approximate !== '',
    lon: parseFloat(lon),
    lat: parseFloat(lat),
    unit: place.slice(0, mark),
    number: place.slice(mark + 1, -1),
  };
}

/** The packed entries whose number is, or with `isPrefix` begins with, this one; found without unpacking the others. */
export function entriesNumbered(packed: string, number: string, isPrefix: boolean): string[] {
  const sought = isPrefix ? `#${number}` : `#${number};`;
  const found: string[] = [];
  for (let at = packed.indexOf(sought); at >= 0; at = packed.indexOf(sought, at + 1)) {
    found.push(packed.slice(packed.lastIndexOf(';', at) + 1, packed.indexOf(';', at) + 1));
  }
  return found;
}

export const numbersIn = (packed: string): string[] => packed.match(/(?<=#)[^;]+/g) ?? [];
