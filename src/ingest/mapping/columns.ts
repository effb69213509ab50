import { FIELDS, type Field, type KindName } from '../../kinds/fields.js';
import { UserError } from '../../normalize/errors.js';
import type { Settings } from '../source.js';
import { headerKey, readHeader, STREET_PARTS, type Meaning } from './spellings.js';

/** For each field, and each `compare:NAME` and `link:NAME`, the places of the columns that are joined to fill it. */
export type Mapping = Map<string, number[]>;

const PLACE_FIELDS = ['address', 'address2', 'city', 'state', 'zip'] as const;
const PERSON_FIELDS: Field[] = [
  'first_name',
  'middle_name',
  'last_name',
  'suffix',
  'gender',
  'birth_date',
  'birth_year',
];

/** A column by its exact name, else by its name in any case or spacing; -1 if there is none. */
export function findColumn(header: readonly string[], name: string): number {
  const key = headerKey(name);
  return header.includes(name) || !key ? header.indexOf(name) : header.findIndex((column) => headerKey(column) === key);
}

/** Where each of the wanted columns stands in a header, or -1. No column serves twice. */
export function placesIn(header: readonly string[], wanted: readonly string[]): number[] {
  const free = header.map((name) => (wanted.includes(name) ? undefined : headerKey(name)));
  return wanted.map((name) => {
    if (header.includes(name)) return header.indexOf(name);
    const at = free.indexOf(headerKey(name));
    if (at >= 0) free[at] = undefined;
    return at;
  });
}

export function requireColumn(header: readonly string[], name: string, setting: string, where: string): void {
  if (findColumn(header, name) >= 0) return;
  throw new UserError(`${where} has no column "${name}", which "${setting}" names. ${listColumns(header)}`);
}

export function listColumns(header: readonly string[]): string {
  const shown = header.slice(0, 40).map((column) => column.slice(0, 40));
  return `Its columns are: ${shown.join(', ')}${header.length > shown.length ? ', ...' : ''}`;
}

/** The surest column for each meaning that the header's names suggest. */
export function readMeanings(header: readonly string[], taken = new Set<number>()): Map<Meaning, number[]> {
  const readings = header.flatMap((name, at) => {
    const reading = taken.has(at) ? undefined : readHeader(name);
    return reading ? [{ meaning: reading.meaning, rank: reading.rank, at }] : [];
  });
  const meanings = new Map<Meaning, number[]>();
  for (const { meaning, at } of readings.sort((a, b) => a.rank - b.rank)) {
    if (!meanings.has(meaning)) meanings.set(meaning, [at]);
  }
  return meanings;
}

/** Maps a header: the source's own `columns` first, then its preset's, then whatever the names suggest. */
export function mapColumns(header: readonly string[], settings: Settings): Mapping {
  const placesOf = (names: string | readonly string[] | null) =>
    [names ?? []].flat().flatMap((name) => (findColumn(header, name) < 0 ? [] : [findColumn(header, name)]));
  const set = new Map<string, number[]>();
  const taken = new Set<number>();
  for (const columns of [settings.columns, settings.presetColumns]) {
    for (const [field, names] of Object.entries(columns)) {
      const places = placesOf(names).filter((at) => columns === settings.columns || !taken.has(at));
      if (set.has(field) || (names !== null && places.length === 0)) continue;
      set.set(field, places);
      for (const at of places) taken.add(at);
    }
  }
  const guessed = guessColumns(header, settings.kind, taken, set);
  const mapping: Mapping = new Map();
  for (const field of FIELDS) {
    const places = set.get(field) ?? guessed.get(field);
    if (places?.length && !(field in settings.constants)) mapping.set(field, places);
  }
  const extras = [
    ...settings.compare.map((column) => [`compare:${headerKey(column)}`, column]),
    ...Object.entries(settings.links).map(([name, column]) => [`link:${name}`, column]),
  ];
  for (const [name, column] of extras) if (placesOf(column).length > 0) mapping.set(name, placesOf(column));
  return mapping;
}

function guessColumns(header: readonly string[], kind: KindName, taken: Set<number>, set: Mapping) {
  const guessed = readMeanings(header, taken);
  const has = (meaning: Meaning) => guessed.has(meaning) || set.has(meaning);
  const named = (...keys: string[]) => header.flatMap((name, at) => (keys.includes(headerKey(name)) ? [at] : []));
  const offer = (meaning: Meaning, places: number[] | undefined) => {
    if (!has(meaning) && places?.length) guessed.set(meaning, places.slice(0, 1));
  };
  const move = (from: Meaning, to: Meaning) => {
    if (has(to) || !guessed.has(from)) return;
    offer(to, guessed.get(from));
    guessed.delete(from);
  };

  if (!has('address') && guessed.has('street_name')) {
    guessed.set(
      'address',
      STREET_PARTS.flatMap((part) => guessed.get(part) ?? []),
    );
  }
  if (has('address') && named('street', 'streetname').length > 0 && kind !== 'bill')
    offer('street_number', named('number'));
  if (!PLACE_FIELDS.some(has)) for (const field of PLACE_FIELDS) move(`mailing_${field}`, field);
  else if (!has('address') && !has('mailing_city') && !has('mailing_zip')) move('mailing_address', 'address');

  if (kind === 'person' || kind === 'meeting') {
    move('name', 'full_name');
    guessed.delete('name');
    return guessed;
  }
  for (const field of PERSON_FIELDS) guessed.delete(field);
  if (kind === 'address') {
    for (const field of ['name', 'full_name', 'organization'] as const) guessed.delete(field);
  } else if (kind === 'bill') {
    offer('bill_number', named('identifier', 'number'));
    offer('external_id', named('id'));
    offer('type', named('classification'));
  } else {
    // Beside `Company` or `Organization name`, a name such as `Contact name` or `Owner` is somebody else's.
    const name = guessed.get('name');
    if (name && headerKey(header[name[0]]) !== 'name' && guessed.has('organization')) guessed.delete('name');
    if (kind === 'jurisdiction') move('jurisdiction', 'name');
    move('organization', 'name');
    move('full_name', 'name');
    guessed.delete('full_name');
    if (kind === 'organization') guessed.delete('organization');
    if (kind === 'jurisdiction') {
      offer('name', named('namelsad', 'place', 'district', 'schooldistrict', 'township'));
      move('city', 'name');
      move('county', 'name');
    }
    move('url', 'website');
  }
  return guessed;
}
