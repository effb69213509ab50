import { importSource } from '../../src/ingest/load/import.js';
import { bytesInput } from '../../src/ingest/read/input.js';

const SYLLABLES = [
  'bar',
  'cor',
  'del',
  'fen',
  'gal',
  'hol',
  'kes',
  'lum',
  'mor',
  'nix',
  'pel',
  'quin',
  'ros',
  'tav',
  'wyn',
];
const word = (n, length) => {
  const text = Array.from({ length }, (_, at) => SYLLABLES[(Math.floor(n / 15 ** at) + n * at * 4) % 15]).join('');
  return text[0].toUpperCase() + text.slice(1);
};

/** The nth of many invented people, who share nothing but a city. */
export const resident = (n) => ({
  first_name: word(n * 7 + 3, 3),
  last_name: `${word(n, 3)}by`,
  address: `${100 + n} ${word(n * 11 + 5, 2)} St`,
  city: 'Portland',
  state: 'ME',
  zip: '04101',
  email: `resident${n}@mail.example`,
  phone: `207${2000000 + n * 1013}`,
});

export const residents = (from, to) =>
  Array.from({ length: to - from }, (_, at) => ({ id: from + at, ...resident(from + at) }));

export function toCsv(rows) {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))].join('\n') + '\n';
}

export const load = (pool, name, rows, { mode = undefined, ...config } = {}) =>
  importSource(pool, {
    name,
    inputs: [bytesInput(`${name}.csv`, Buffer.from(toCsv(rows)))],
    config: mode ? undefined : { kind: 'person', key: 'id', ...config },
    mode,
    importer: 'test',
  });

export const count = async (pool, from) => (await pool.query(`select count(*)::int from ${from}`)).rows[0].count;

/** The mart row of the person that a record belongs to. */
export async function personOf(pool, source, key) {
  const { rows } = await pool.query(
    'select p.* from mdm_person p join mdm_person_source_link using (master_person_id) where source = $1 and source_pk = $2',
    [source, String(key)],
  );
  return rows[0];
}
