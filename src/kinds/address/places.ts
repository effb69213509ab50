import { combineColumns, distinctRows, spreadColumn } from '../../linkage/distinct-rows.js';
import { buildColumn, buildTable, Dictionary, mapColumn, type Column, type Table } from '../../linkage/table.js';
import { checkLocality, foreignLocality, spellCounty } from '../../normalize/address/check-locality.js';
import { parseDegrees, placePoint } from '../../normalize/address/coordinates.js';
import { readFields, streetOrLandmark } from '../../normalize/address/parse.js';
import { isMilitaryState, stateName } from '../../normalize/address/states.js';
import { splitZip } from '../../normalize/address/zips.js';
import type { SourceProfile } from '../kind.js';

export const PLACE_COLUMNS = [
  ...['street_number', 'street_name', 'unit', 'po_box', 'city', 'county', 'state', 'zip5', 'zip4', 'lat', 'lon'],
] as const;

type Columns = Table['columns'];

const textAt = (column: Column | undefined, row: number): string => (column ? column.values[column.codes[row]] : '');

/** Each row's main address, parsed into `PLACE_COLUMNS`, with `unit_label` and `written_city`. */
export function conformPlaces(fields: Table, source: Pick<SourceProfile, 'country'>): Table {
  const { size, columns } = fields;
  const isUs = source.country === 'US';
  const lines = conformLines(fields, isUs);
  const locality = conformLocalities(
    size,
    isUs,
    firstFilled(size, columns.city, lines.city),
    // A roster's state column is the one represented, and its address can be in another.
    firstFilled(size, lines.state, columns.state),
    firstFilled(size, columns.zip, lines.zip),
  );
  const { street_number, street_name, unit, unit_label, po_box } = lines;
  if (unit && unit_label && locality.city) dropCitiesFromUnits(unit, unit_label, locality.city);
  const county = firstFilled(size, columns.county && mapColumn(columns.county, spellCounty), locality.county);
  const points = conformPoints(fields, isUs, locality.state);
  return buildTable(size, { street_number, street_name, unit, unit_label, po_box }, locality, { county }, points);
}

/** A word after the street is read as a unit. Where it is the row's own city, it is none. */
function dropCitiesFromUnits(unit: Column, label: Column, city: Column): void {
  unit.codes.forEach((code, row) => {
    if (code !== 0 && unit.values[code] === textAt(city, row)) unit.codes[row] = label.codes[row] = 0;
  });
}

function firstFilled(size: number, first: Column | undefined, second: Column | undefined): Column | undefined {
  if (!first || !second) return first ?? second;
  const distinct = distinctRows(size, [first.codes, second.codes]);
  return combineColumns(distinct, (row) => textAt(first, row) || textAt(second, row));
}

const LINE_COLUMNS = ['street_number', 'street_name', 'unit', 'unit_label', 'po_box', 'city', 'state', 'zip'];

/** Parses each distinct street line once. A row with neither city nor ZIP may hold them in its line. */
function conformLines({ size, columns }: Table, isUs: boolean): Columns {
  const { address, address2, street_number, unit, city, zip } = columns;
  if (!address && !address2) return {};
  const isWhole = new Uint8Array(size);
  for (let row = 0; row < size; row++) isWhole[row] = city?.codes[row] || zip?.codes[row] ? 0 : 1;
  const distinct = distinctRows(size, [address?.codes, address2?.codes, street_number?.codes, unit?.codes, isWhole]);
  const parts = LINE_COLUMNS.map(() => ({
    dictionary: new Dictionary(),
    codes: new Uint32Array(distinct.firstRows.length),
  }));
  distinct.firstRows.forEach((row, code) => {
    const { line, locality } = readFields(
      textAt(street_number, row),
      textAt(address, row),
      textAt(address2, row),
      textAt(unit, row),
      isUs ? (isWhole[row] ? 'whole' : 'line') : 'foreign',
    );
    const { canonical_number, unit: unitId, unit_label, po_box } = line;
    const street = streetOrLandmark(line);
    const values = [canonical_number, street, unitId, unit_label, po_box, locality.city, locality.state, locality.zip];
    for (let at = 0; at < parts.length; at++) parts[at].codes[code] = parts[at].dictionary.code(values[at]);
  });
  const lines: Columns = {};
  parts.forEach(({ codes, dictionary: { values } }, at) => {
    if (values.length > 1) lines[LINE_COLUMNS[at]] = spreadColumn(distinct, { codes, values });
  });
  return lines;
}

function conformLocalities(size: number, isUs: boolean, city?: Column, state?: Column, zipText?: Column): Columns {
  if (!city && !state && !zipText) return {};
  const digits = isUs ? zipText?.values.map(splitZip) : undefined;
  const zipPart = (part: 'zip' | 'zip4') => {
    if (!zipText || !digits) return undefined;
    return spreadColumn(
      zipText,
      buildColumn(digits.length, (code) => digits[code]?.[part] ?? ''),
    );
  };
  const zip = zipPart('zip') ?? zipText;
  const distinct = distinctRows(size, [city?.codes, state?.codes, zip?.codes]);
  const check = isUs ? checkLocality : foreignLocality;
  const checked = distinct.firstRows.map((row) => check(textAt(city, row), textAt(state, row), textAt(zip, row)));
  const columns: Columns = {};
  for (const name of ['city', 'written_city', 'county', 'state', 'zip5'] as const) {
    const column = buildColumn(checked.length, (code) => checked[code][name]);
    if (column.values.length > 1) columns[name] = spreadColumn(distinct, column);
  }
  const zip4 = zipPart('zip4');
  if (zip4 && columns.zip5) {
    for (let row = 0; row < size; row++) if (columns.zip5.codes[row] === 0) zip4.codes[row] = 0;
    columns.zip4 = zip4;
  }
  return columns;
}

function conformPoints({ size, columns: { lat, lon } }: Table, isUs: boolean, state?: Column): Columns {
  if (!lat || !lon) return {};
  const lats = lat.values.map(parseDegrees);
  const lons = lon.values.map(parseDegrees);
  const expectations = (state?.values ?? ['']).map((code) =>
    !isUs || isMilitaryState(code) ? 'anywhere' : stateName(code) ? 'state' : 'us',
  );
  const [north, east] = [new Float64Array(size).fill(NaN), new Float64Array(size).fill(NaN)];
  for (let row = 0; row < size; row++) {
    const point = placePoint(lats[lat.codes[row]], lons[lon.codes[row]], expectations[state?.codes[row] ?? 0]);
    if (point) [north[row], east[row]] = point;
  }
  return { lat: degreesColumn(lat, north), lon: degreesColumn(lon, east) };
}

const PLAIN_DECIMAL = /^-?\d+\.\d+$/;

/** A number that was typed plainly keeps its text, so a clean column is not formatted and coded again. */
function degreesColumn(typed: Column, degrees: Float64Array): Column {
  const plain = typed.values.map((text) => (PLAIN_DECIMAL.test(text) ? Number(text) : NaN));
  const isAsTyped = (row: number) => plain[typed.codes[row]] === degrees[row];
  if (typed.codes.every((code, row) => code === 0 || isAsTyped(row))) return typed;
  return buildColumn(degrees.length, (row) =>
    isAsTyped(row) ? textAt(typed, row) : Number.isNaN(degrees[row]) ? '' : `${degrees[row]}`,
  );
}
