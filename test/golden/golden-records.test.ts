import { expect, test } from 'vitest';
import { GoldenRecords } from '../../src/golden/golden-records.js';
import { tierOf } from '../../src/golden/trust.js';
import { KINDS } from '../../src/kinds/registry.js';
import { tableOf } from '../../src/linkage/table.js';

const TRUST = { voters: 100, donors: 90, crm: 80, minutes: 60 };
const names = Object.keys(TRUST);

/** The golden record of these rows, whose record ids count from 1. */
function golden(rows, options = {}) {
  const mentions = {
    table: tableOf(
      rows.map(({ from: _, ...columns }) => ({ given_name: 'Odell', family_name: 'Thackerby', ...columns })),
    ),
    sources: names.map((name) => ({ name })),
    source: Uint16Array.from(rows, (row) => names.indexOf(row.from)),
    trust: Uint8Array.from(rows, (row) => TRUST[row.from]),
    record: Uint32Array.from(rows, (_, row) => row + 1),
  };
  const builder = new GoldenRecords(KINDS.person, mentions, { rankedSources: {}, pins: [], verified: [], ...options });
  return builder.build('7KQ2MX', Uint32Array.from(rows.keys()));
}

test.each([
  [
    'valid before trusted',
    [
      { from: 'voters', birth_date: '1961-02-31' },
      { from: 'crm', birth_date: '1961-02-13' },
    ],
    { birth_date: '1961-02-13' },
  ],
  [
    'trusted before frequent',
    [
      { from: 'voters', phone: '1' },
      { from: 'crm', phone: '2' },
      { from: 'crm', phone: '2' },
    ],
    { phone: '1' },
  ],
  [
    'frequent before recent',
    [
      { from: 'crm', phone: '2' },
      { from: 'crm', phone: '2' },
      { from: 'crm', phone: '1' },
    ],
    { phone: '2' },
  ],
  [
    'a given name in full before a later nickname',
    [
      { from: 'crm', given_name: 'Robert' },
      { from: 'crm', given_name: 'Bob' },
    ],
    { given_name: 'Robert' },
  ],
  [
    'a name with its accents before a later one without',
    [
      { from: 'crm', family_name: 'Núñez' },
      { from: 'crm', family_name: 'Nunez' },
    ],
    { family_name: 'Núñez' },
  ],
  [
    'the later family name, however short',
    [
      { from: 'crm', family_name: 'Holloway' },
      { from: 'crm', family_name: 'Ng' },
    ],
    { family_name: 'Ng' },
  ],
  [
    'complete before recent',
    [
      { from: 'crm', middle_name: 'Quill' },
      { from: 'crm', middle_name: 'Q' },
    ],
    { middle_name: 'Quill' },
  ],
  [
    'recent at last',
    [
      { from: 'crm', phone: '1' },
      { from: 'crm', phone: '2' },
    ],
    { phone: '2' },
  ],
])('the automatic rule takes %s', (_, rows, expected) => {
  expect(golden(rows)).toMatchObject(expected);
});

test('a name is taken whole from one record, which the lineage names', () => {
  const row = golden([
    { from: 'crm', given_name: 'Dell', middle_name: 'Q', email: 'a@mail.example' },
    { from: 'voters' },
  ]);
  expect(row).toMatchObject({
    full_name: 'Odell Thackerby',
    other_names: ['Dell Q Thackerby'],
    source_count: 2,
    confidence: 1,
  });
  expect(JSON.parse(row.lineage)).toEqual({ name: 2, email: 1 });
});

test('low trust supplies only what nothing better has, even when it is ranked first', () => {
  const rows = [
    { from: 'minutes', phone: '1', email: 'a@mail.example' },
    { from: 'crm', phone: '2' },
  ];
  expect(golden(rows, { rankedSources: { phone: ['minutes'] } })).toMatchObject({
    phone: '2',
    email: 'a@mail.example',
  });
});

test('the latest pin wins over every record', () => {
  const pins = ['8', '9'].map((phone, row) => ({ row: 1 - row, field: 'phone', values: { phone } }));
  expect(golden([{ from: 'voters', phone: '1' }, { from: 'crm' }], { pins }).phone).toBe('9');
});

test.each([
  [1, 'authoritative'],
  [Math.fround(0.9), 'high'],
  [0.7, 'medium'],
  [0.5, 'ai_extracted'],
  [0.49, 'unreliable'],
])('confidence %d is %s', (confidence, tier) => expect(tierOf(confidence)).toBe(tier));

test('a suppressed address stands in no golden record, even pinned', () => {
  const address = { street_number: '7', street_name: 'TARN CT' };
  const options = { pins: [{ row: 0, field: 'address', values: address }], addressWithheld: Uint8Array.of(1) };
  expect(golden([{ from: 'voters', ...address }], { pins: options.pins }).address).toMatch(/tarn/i);
  expect(golden([{ from: 'voters', ...address }], options).address).toBeNull();
});
