import { personResolver } from '../../src/kinds/person/linkage/resolver.js';
import { DEFAULT_THRESHOLDS } from '../../src/linkage/resolver.js';
import { tableOf } from '../../src/linkage/table.js';

const SOURCES = [
  { name: 'ai', trust: 0.6 },
  { name: 'list', trust: 0.8 },
  { name: 'roll', trust: 1, oneRowPerEntity: true },
].map((source) => ({ country: 'US', oneRowPerEntity: false, matchTarget: false, ...source }));

/** Conformed people. `name` is "given [middle] family"; `from` names the source, and `key` defaults to the position. */
export function mentionsOf(people) {
  const source = Uint16Array.from(people, ({ from = 'list' }) => SOURCES.findIndex(({ name }) => name === from));
  const rows = people.map(({ name, from: _from, key: _key, ...columns }) => {
    const [given_name, family_name, middle_name = ''] = [name.split(' ')[0], ...name.split(' ').slice(1).reverse()];
    return { given_name, middle_name, family_name, ...columns };
  });
  return {
    table: tableOf(rows),
    sources: SOURCES,
    source,
    keys: people.map(({ key }, row) => `${key ?? row}`),
    part: new Uint8Array(rows.length),
    record: Uint32Array.from(rows.keys()),
    trust: Uint8Array.from(source, (index) => 100 * SOURCES[index].trust),
  };
}

/** `groups` gives each row as the first row of its cluster. */
export async function resolve(people, { same = [], different = [], settled = undefined, ...options } = {}) {
  const constraints = { same, different, settled };
  const resolution = await personResolver.resolve(mentionsOf(people), {
    thresholds: DEFAULT_THRESHOLDS,
    threads: 1,
    constraints,
    ...options,
  });
  const firstRows = new Map();
  const groups = Array.from(
    resolution.cluster,
    (cluster, row) => firstRows.get(cluster) ?? firstRows.set(cluster, row).get(cluster),
  );
  return { ...resolution, groups };
}

const SYLLABLES = 'bar cen dov fil gur hax jom kes lut mip nor paz quel rin sov tad vek wix yul zam'.split(' ');
const word = (number) => [1, 20, 400, 8000].map((place) => SYLLABLES[Math.floor(number / place) % 20]).join('');

export const stranger = (number) => ({
  name: `${word((number * 7919) % 997)} ${word((number * 104_729) % 159_979)}`,
  street_number: `${1 + (number % 9000)}`,
  street_name: `${word(number % 1999).toUpperCase()} ST`,
  city: word(number % 499),
  zip5: `${10_000 + 7 * (number % 4990)}`,
  state: 'NY',
});

export const strangers = (count) => Array.from({ length: count }, (_, number) => stranger(number));
