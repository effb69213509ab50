import { distinctRows } from '../../linkage/distinct-rows.js';
import { groupRows, rowsOf } from '../../linkage/groups.js';
import { LOW_TRUST, type Mentions } from '../../linkage/mentions.js';
import type { BlockingKeys, RowPair } from '../../linkage/resolver.js';
import { columnOf, Dictionary, mapColumn, valueAt, type Column } from '../../linkage/table.js';
import { cityKey } from '../../normalize/address/city-names.js';
import { hasBuilding, streetKey, type KeyParts } from '../../normalize/address/key.js';
import { zipInfo } from '../../normalize/address/zips.js';
import { hash32, mix32 } from '../../normalize/hash.js';

export const keyPartsAt = ({ table }: Mentions, row: number): KeyParts => ({
  street_number: valueAt(table, 'street_number', row),
  street_name: valueAt(table, 'street_name', row),
  unit: valueAt(table, 'unit', row),
  po_box: valueAt(table, 'po_box', row),
  city: valueAt(table, 'city', row),
  state: valueAt(table, 'state', row),
  zip5: valueAt(table, 'zip5', row),
});

/** The parts of `matchKey` as codes, so that millions of rows are grouped without a string for each. */
class KeyColumns {
  readonly number;
  readonly street;
  readonly unit;
  readonly box;
  readonly zip;
  readonly state;
  /** The names by which a row's town goes: its own, as it was written, and its ZIP's. Codes of `cityNames`. */
  readonly cities: Uint32Array[];
  readonly cityNames = new Dictionary();
  readonly country: Uint8Array;
  readonly isKeyed: Uint8Array;

  constructor({ table, sources, source }: Mentions) {
    const streetName = columnOf(table, 'street_name');
    const box = columnOf(table, 'po_box');
    const number = columnOf(table, 'street_number');
    this.number = { values: number.values, codes: number.codes.slice() };
    this.street = mapColumn(streetName, streetKey);
    this.box = { values: box.values, codes: box.codes.slice() };
    this.unit = columnOf(table, 'unit');
    this.zip = columnOf(table, 'zip5');
    this.state = columnOf(table, 'state');
    const cityCodes = (name: string, cityOf: (value: string) => string) => {
      const { codes, values } = columnOf(table, name);
      const recoded = values.map((value) => this.cityNames.code(cityKey(cityOf(value))));
      return codes.map((code) => recoded[code]);
    };
    this.cities = [
      cityCodes('city', (city) => city),
      cityCodes('written_city', (city) => city),
      cityCodes('zip5', (zip) => zipInfo(zip)?.city ?? ''),
    ];
    const countries = sources.map(({ country }) => sources.findIndex((other) => other.country === country));
    this.country = new Uint8Array(table.size);
    this.isKeyed = new Uint8Array(table.size);
    for (let row = 0; row < table.size; row++) {
      this.country[row] = countries[source[row]];
      const street = streetName.values[streetName.codes[row]];
      const isBuilding = hasBuilding(number.values[number.codes[row]], street, box.values[box.codes[row]]);
      if (isBuilding) this.box.codes[row] = 0;
      else this.number.codes[row] = this.street.codes[row] = 0;
      const isPlaced = this.zip.codes[row] !== 0 || this.cities[0][row] !== 0;
      this.isKeyed[row] = isPlaced && (isBuilding || box.codes[row] !== 0) ? 1 : 0;
    }
  }

  get line() {
    return [this.number, this.street, this.unit, this.box];
  }
}

export interface KeyGroups {
  /** Equal for the rows of one address. Not dense. */
  group: Uint32Array;
  groupCount: number;
  /** Set for a row without a ZIP that found its address through its city. */
  byCity: Uint8Array;
  /** A row without a ZIP, and one of the several addresses that it could be. */
  ambiguous: RowPair[];
}

/** Groups rows by exact key. Rows without a ZIP join the address with their street line, if their city has just one. */
export function groupByKey(mentions: Mentions): KeyGroups {
  const { size } = mentions.table;
  const keys = new KeyColumns(mentions);
  const zip = keys.zip.codes;
  const lines = distinctRows(size, [...keys.line.map(({ codes }) => codes), keys.country]);
  const withoutZip = (codes: Uint32Array) => codes.map((code, row) => (zip[row] === 0 ? code : 0));
  const alone = lines.codes.map((_, row) => (keys.isKeyed[row] ? 0 : row + 1));
  const exact = distinctRows(size, [lines.codes, zip, withoutZip(keys.cities[0]), withoutZip(keys.state.codes), alone]);
  const groupCount = exact.firstRows.length;

  const isTrusted = new Uint8Array(groupCount);
  const rowIsTrusted = (row: number) => mentions.trust[row] >= LOW_TRUST * 100;
  for (let row = 0; row < size; row++) if (rowIsTrusted(row)) isTrusted[exact.codes[row]] = 1;

  const result: KeyGroups = { group: exact.codes, groupCount, byCity: new Uint8Array(size), ambiguous: [] };
  const seekers = exact.firstRows.filter((row) => zip[row] === 0 && keys.isKeyed[row]);
  if (seekers.length === 0) return result;

  const rowsByLine = groupRows(lines.codes, lines.firstRows.length);
  const townsByLine = new Map<number, Map<number, number[]>>();
  /** The rows of one street line that have a ZIP, under each name of their town. Low trust adds no name of its own. */
  function townsOf(line: number): Map<number, number[]> {
    let towns = townsByLine.get(line);
    if (towns) return towns;
    townsByLine.set(line, (towns = new Map()));
    for (const row of rowsOf(rowsByLine, line)) {
      if (zip[row] === 0 || (isTrusted[exact.codes[row]] && !rowIsTrusted(row))) continue;
      for (const names of rowIsTrusted(row) ? keys.cities : keys.cities.slice(2)) {
        if (!towns.get(names[row])?.push(row)) towns.set(names[row], [row]);
      }
    }
    return towns;
  }

  const joins = new Map<number, number>();
  for (const seeker of seekers) {
    const state = keys.state.codes[seeker];
    const inTown = townsOf(lines.codes[seeker]).get(keys.cities[0][seeker]) ?? [];
    const fits = inTown.filter((row) => keys.state.codes[row] === state || (state === 0 && rowIsTrusted(row)));
    const leading = fits.some(rowIsTrusted) ? fits.filter(rowIsTrusted) : fits;
    const rowByGroup = new Map(leading.map((row) => [exact.codes[row], row]));
    if (rowByGroup.size === 1) joins.set(exact.codes[seeker], exact.codes[leading[0]]);
    else for (const row of rowByGroup.values()) result.ambiguous.push([seeker, row]);
  }
  for (let row = 0; row < size; row++) {
    const joined = zip[row] === 0 ? joins.get(result.group[row]) : undefined;
    if (joined === undefined) continue;
    result.group[row] = joined;
    result.byCity[row] = 1;
  }
  return result;
}

/** A key for the street line under each name of the row's town. All the rows of a ZIP share its town, or else the ZIP. */
export function blockingKeysOf(mentions: Mentions): BlockingKeys {
  const keys = new KeyColumns(mentions);
  const hashesOf = (values: readonly string[]) => Uint32Array.from(values, (value) => hash32(value));
  const hashed = ({ codes, values }: Column) => ({ codes, hashes: hashesOf(values) });
  const line = keys.line.map(hashed);
  const linkNames = Object.keys(mentions.table.columns).filter((name) => name.startsWith('link:'));
  const links = linkNames.map((name) => hashed(columnOf(mentions.table, name)));
  const [city, written, ofZip] = keys.cities;
  const cityHashes = hashesOf(keys.cityNames.values);
  const zipHashes = hashesOf(keys.zip.values);
  const rows: number[] = [];
  const found: number[] = [];
  const add = (row: number, hash: number) => {
    rows.push(row);
    found.push(mix32(hash));
  };
  for (let row = 0; row < mentions.table.size; row++) {
    for (const { codes, hashes } of links) if (codes[row] !== 0) add(row, hashes[codes[row]]);
    if (!keys.isKeyed[row]) continue;
    let hash = 0;
    for (const { codes, hashes } of line) hash = mix32(hash + hashes[codes[row]]);
    if (ofZip[row]) add(row, hash + cityHashes[ofZip[row]]);
    else if (keys.zip.codes[row]) add(row, hash + zipHashes[keys.zip.codes[row]]);
    if (city[row] && city[row] !== ofZip[row]) add(row, hash + cityHashes[city[row]]);
    if (written[row]) add(row, hash + cityHashes[written[row]]);
  }
  return { rows: Uint32Array.from(rows), keys: Uint32Array.from(found) };
}
