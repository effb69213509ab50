import { expect, test } from 'vitest';
import { load } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';

const { pool, reader } = await testApp();
const ORGANIZATIONS = [
  ...[
    'Larkmoor Food Bank',
    'Friends of the Larkmoor Food Bank Inc',
    'American Legion Post 116',
    'American Legion Post 117',
  ],
  ...[
    "Saint Brennoc's Memorial Hospital",
    'Veterans of Foreign Wars Tarn Valley',
    'U.S. Fennick Society',
    'First Church of Tarn',
  ],
];
const rows = (names, more) => names.map((name, at) => ({ id: at + 1, name, state: 'VT', ...more(at) }));
await load(
  pool,
  'charities',
  rows(ORGANIZATIONS, (at) => ({ ein: `04100200${at}` })),
  { kind: 'organization' },
);
await load(
  pool,
  'places',
  rows(['Larkmoor city', 'Larkmoor County'], (at) => ({ geoid: ['5041275', '50099'][at] })),
  { kind: 'jurisdiction' },
);
const bill = (bill_number, title, id) => ({ id, bill_number, title, state: 'VT', session: '2026' });
await load(
  pool,
  'bills',
  [
    bill('HB 123', 'An act on rural broadband grants', 1),
    bill('HB 1234', 'An act on dog licences', 2),
    bill('SB 123', 'An act on school meals', 3),
  ],
  { kind: 'bill' },
);
await load(pool, 'officers', [
  {
    id: 1,
    full_name: 'Odell Larkmoor',
    title: 'Treasurer',
    year: 2025,
    ein: '041002000',
    organization: 'Larkmoor Food Bank',
    jurisdiction: 'Larkmoor County',
    state: 'VT',
  },
]);
await runPipeline(pool);

const hits = async (path, q) => (await reader.get(path).query({ q }).expect(200)).body.data;
const names = async (plural, q) => (await hits(`/v1/${plural}/search`, q)).map((hit) => hit.full_name.toLowerCase());

test.each([
  ['food bank larkmoor', [0, 1]],
  ['larkmor food', [0, 1]],
  ['friends of', [1]],
  ['the frie', [1]],
  ['friends larkmoor fo', [1]],
  ['larkmoor community food bank', [0, 1]],
  ['legion post 0116', [2]],
  ['american legion post 118', []],
  ['st brennoc hosp', [4]],
  ['vfw tarn', [5]],
  ['US fennick', [6]],
  ['1st church', [7]],
  ['04-1002003', [3]],
])('organizations for %s', async (q, expected) => {
  expect(await names('organizations', q)).toEqual(expected.map((at) => ORGANIZATIONS[at].toLowerCase()));
});

test.each(['HB 123', 'H.B. 123', 'hb123', 'House Bill 0123', 'H.B. 123 broadband', 'rural brodband'])(
  'the bill for %s',
  async (q) => {
    const found = await names('bills', q);
    expect(found[0]).toMatch(/^hb 123 /);
    expect(found.join()).not.toContain('sb 123');
  },
);

test('one box searches every kind', async () => {
  const kinds = (await hits('/v1/search', 'larkmoor')).map((hit) => hit.kind);
  expect(kinds.sort()).toEqual(['jurisdiction', 'jurisdiction', 'organization', 'organization', 'person']);
  expect((await names('jurisdictions', 'larkmoor county'))[0]).toBe('larkmoor county');
});

test('an affiliation shows from both sides', async () => {
  const [{ id: person }] = await hits('/v1/persons/search', 'odell');
  const [{ id: organization }] = await hits('/v1/organizations/search', '041002000');
  const tie = { relationship: 'officer', title: 'Treasurer', year: 2025 };
  expect((await reader.get(`/v1/persons/${person}`)).body.organizations).toMatchObject([{ id: organization, ...tie }]);
  expect((await reader.get(`/v1/organizations/${organization}`)).body.people).toMatchObject([{ id: person, ...tie }]);
  expect((await reader.get(`/v1/organizations/${organization}/people`)).body.data).toMatchObject([{ id: person }]);
});

test('a person leads to the jurisdiction that a record names', async () => {
  const [{ id }] = await hits('/v1/persons/search', 'odell');
  expect((await reader.get(`/v1/persons/${id}`)).body.jurisdictions).toMatchObject([
    { name: 'Larkmoor County', basis: 'named' },
  ]);
});

test('counts what is served', async () => {
  const { kinds } = (await reader.get('/v1/counts').expect(200)).body;
  expect(kinds).toContainEqual({ kind: 'organization', entities: 8, records: 9 });
  expect(kinds).toContainEqual({ kind: 'bill', entities: 3, records: 3 });
});
