import { cityKey } from './city-names.js';
import { lexemeOf } from './lexicon.js';

/** The parts of an address that identify it, in canonical spelling. Missing parts are ''. */
export interface KeyParts {
  street_number: string;
  street_name: string;
  unit: string;
  po_box: string;
  city: string;
  state: string;
  zip5: string;
}

/** `LAKE SHORE DR` and `LAKESHORE DR` are one street. Spaces stay beside numbers and directions: `N ORTON` is not `NORTON`. */
export function streetKey(street: string): string {
  const first = street.indexOf(' ');
  const last = street.lastIndexOf(' ');
  if (first === last) return street;
  const start = lexemeOf(street.slice(0, first)).direction ? first + 1 : 0;
  const name = street.slice(start, last).replace(/(?<!\d) (?!\d)/g, '');
  return street.slice(0, start) + name + street.slice(last);
}

const PINPOINTS = /^(?:AND|AT|KM|MILE)$/;
const OTHER_ROAD =
  /\b(?:BROADWAY|LOOP|PIKE|BYP|CSWY|THRUWAY|EXT|RUN|PATH|ROW)(?: [NSEW]{1,2})?$|^(?:CALLE|AVENIDA|CAMINO) \D*$|\b(?:RFD|BOX)\b/;

/** A building's own name, or a crossing: one place although it has no number. A street alone is many places. */
function namesOnePlace(street: string): boolean {
  const parts = street.split(' ');
  if (parts.some((word) => PINPOINTS.test(word))) return true;
  return !OTHER_ROAD.test(street) && !parts.some((word) => lexemeOf(word).endsStreet || lexemeOf(word).namesRoute);
}

/** Whether the street, rather than a box or nothing, identifies the address. Assessors number vacant lots 0. */
export function hasBuilding(number: string, street: string, box: string): boolean {
  if (street === '') return false;
  return number === '' ? box === '' && namesOnePlace(street) : number !== '0';
}

/** The key within a ZIP or city; '' when the parts identify no single address. */
export function lineKey({
  street_number,
  street_name,
  unit,
  po_box,
}: Omit<KeyParts, 'city' | 'state' | 'zip5'>): string {
  if (hasBuilding(street_number, street_name, po_box)) return `${street_number}|${streetKey(street_name)}|${unit}`;
  return po_box && `BOX|${po_box}|${unit}`;
}

/** Equal for one address however it is written. Without a ZIP, the city and state stand in. */
export function matchKey(parts: KeyParts): string {
  const line = lineKey(parts);
  return line && `${line}|${parts.zip5 || `${cityKey(parts.city)},${parts.state}`}`;
}
