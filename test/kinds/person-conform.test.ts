import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conformBatch } from '../../src/kinds/conform.js';
import { conformParties } from '../../src/kinds/parties.js';
import { NAME_COLUMNS } from '../../src/kinds/party-list.js';
import { KINDS } from '../../src/kinds/registry.js';
import { tableOf } from '../../src/linkage/table.js';
import { NameParser } from '../../src/normalize/name/parse.js';
import { batchOf, rowsOfTable } from '../support/batches.js';

const { person, organization } = KINDS;
const conform = (rows, source = {}) => conformBatch(batchOf(rows, source), [person, organization]);
const people = (rows, source = {}) => rowsOfTable(conform(rows, source).person.table);

test('the cheap path for whole names gives what the parser gives', () => {
  const word = fc.constantFrom(
    ...`ANN Linnet ASHGROVE smith THOMAS J M D O V L C DO VI Van DE JR Jr. III MR. Mayor Judge J.R. Núñez , ,`.split(
      ' ',
    ),
  );
  const names = fc.array(
    fc.array(word, { minLength: 2, maxLength: 5 }).map((words) => words.join(' ')),
    { maxLength: 30 },
  );
  const agrees = (texts, nameOrder) => {
    const { source, fields } = batchOf(
      texts.map((full_name) => ({ full_name })),
      { nameOrder },
    );
    const parsed = texts
      .flatMap((text) => new NameParser(nameOrder).parse(text))
      .filter((party) => party.entity_type === 'person');
    const expected = parsed.map((name) => Object.fromEntries(NAME_COLUMNS.map((column) => [column, name[column]])));
    expect(rowsOfTable(conformParties(fields, source).persons.table)).toEqual(rowsOfTable(tableOf(expected)));
  };
  fc.assert(fc.property(names, fc.constantFrom('given-first', 'family-first'), agrees), { seed: 1, numRuns: 2000 });
});

test('a long list of names is read as each would be alone', () => {
  const word = (n) => `Th${[...`${n}`].map((digit) => 'aeioulmnrv'[digit]).join('')}by`;
  const rows = Array.from({ length: 600 }, (_, n) => ({
    full_name: [`${word(n)}, Ann ${word(n + 1)} Jr`, `Linnet ${word(n)}`, `Linnet Q ${word(n)}`][n % 3],
  }));
  expect(people(rows)).toEqual(rows.flatMap((row) => people([row])));
});

test('people, organizations and labels go their own ways', () => {
  const rows = ['TARN, ANN', 'Tarn Holdings LLC', 'Owner of Record', 'Bo & Ann Tarn', '', 'TARN, ANN'].map(
    (full_name) => ({ full_name }),
  );
  const { source, fields } = batchOf(rows);
  const { persons, organizations, notNames } = conformParties(fields, source);
  expect([[...persons.rows], [...organizations.rows], [...notNames]]).toEqual([[0, 3, 3, 5], [1], [2]]);
});

test("a source's own entity type wins, row by row", () => {
  const mentions = conform([
    { full_name: 'TARN, ANN MEDIA', entity_type: 'IND' },
    { full_name: 'TARN, ANN MEDIA' },
    { full_name: 'ANN TARN', entity_type: 'PAC' },
  ]);
  expect([mentions.person.keys, mentions.organization.keys]).toEqual([['0'], ['1', '2']]);
});

test('a whole name fills in what its parts leave out', () => {
  expect(
    people([
      { full_name: 'Dr. Ann Q. Tarn Jr.', first_name: 'Ann', last_name: 'Tarn' },
      { full_name: 'Bob Tarn', first_name: 'Robert', last_name: 'Tarn' },
      { full_name: 'Bo Tarn', suffix: 'III' },
    ]),
  ).toEqual([
    { title: 'Dr', given_name: 'Ann', middle_name: 'Q', family_name: 'Tarn', suffix: 'Jr' },
    { given_name: 'Robert', family_name: 'Tarn', nickname: 'Bob' },
    { given_name: 'Bo', family_name: 'Tarn', suffix: 'III' },
  ]);
});

test('a couple shares a phone and an address, but not a birth date or an id', () => {
  const [first, second] = people([
    { full_name: 'Bo & Ann Tarn', phone: '802-555-0143', state: 'VT', birth_date: '3/7/1984', voter_id: '007' },
  ]);
  expect(first).toMatchObject({ birth_date: '1984-03-07', birth_year: '1984', voter_id: 'VT:7' });
  expect(second).toEqual({ given_name: 'Ann', family_name: 'Tarn', phone: '8025550143', state: 'VT' });
});

test('placeholders are no evidence', () => {
  const row = {
    full_name: 'Ann Tarn',
    phone: '555-555-5555',
    email: 'none@example.com',
    employer: 'RETIRED',
    gender: 'U',
    voter_id: '0',
  };
  expect(people([row])).toEqual([{ given_name: 'Ann', family_name: 'Tarn' }]);
});

test('a row with no name is somebody only if something else identifies it', () => {
  expect(
    people([{ email: 'ann@example.com' }, { state: 'VT' }, { first_name: 'UNKNOWN', last_name: 'UNKNOWN' }]),
  ).toEqual([{ email: 'ann@example.com' }]);
});

test('a nickname is one of the names of a person', () => {
  expect(person.namesOf(conform([{ full_name: 'TARN, KEVIN J "PAT" JR' }]).person, 0)).toEqual([
    'Kevin J Tarn Jr',
    'Pat Tarn Jr',
  ]);
});

test.each([
  ['Robert Tarn', 'Bob Tarn', false],
  ['Ann Tarn', 'Ann Ashgrove', false],
  ['Linnet Tarn', 'Linent Tarn', false],
  ['J Linnet Tarn', 'Linnet Tarn', false],
  ['Ann Tarn', 'Corvin Tarn', true],
  ['Ann Tarn', 'Corvin Ashgrove', true],
])('under one key, %s then %s is a stranger: %s', (before, after, expected) => {
  expect(person.isStranger(conform([{ full_name: before }, { full_name: after }]).person, 0, 1)).toBe(expected);
});
