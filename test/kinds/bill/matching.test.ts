import { expect, test } from 'vitest';
import { normalizeBillNumber } from '../../../src/normalize/bill-number.js';
import { resolveRows } from '../rule-kinds.js';

test.each([
  ['HB 123', 'HB 123'],
  ['H.B. 123', 'HB 123'],
  ['hb0123', 'HB 123'],
  ['House Bill No. 0123', 'HB 123'],
  ['H.B.-123a', 'HB 123A'],
  ['Senate Joint Resolution 4', 'SJR 4'],
  ['HB24-1001', 'HB 24-1001'],
  ['Ordinance #2024-07', 'ORD 2024-7'],
  ['An act relating to water', ''],
])('the bill number %s is "%s"', (typed, number) => {
  expect(normalizeBillNumber(typed)).toBe(number);
});

const bill = { state: 'TX', bill_number: 'HB 123', title: 'Relating to water rights' };
const openstates = [
  { ...bill, id: 'regular', openstates_id: 'ocd-bill/1', session: '2023-2024 Regular Session' },
  { ...bill, id: 'special', openstates_id: 'ocd-bill/2', session: '2024S1', title: 'Relating to roads' },
  { ...bill, id: 'later', openstates_id: 'ocd-bill/3', session: '89R', year: '2025' },
];

test.each([
  [{ openstates_id: 'ocd-bill/2' }, ['special'], 'openstates_id'],
  [{ bill_number: 'H.B. 123', state: 'Texas', year: '2023' }, ['regular'], 'bill_number'],
  [
    { bill_number: 'House Bill 0123', jurisdiction: 'Texas', session: '2024 1st Special Session' },
    ['special'],
    'bill_number',
  ],
  [
    {
      bill_number: 'HB123',
      jurisdiction: 'ocd-jurisdiction/country:us/state:tx/government',
      session: '89th Legislature',
    },
    ['later'],
    'bill_number',
  ],
  [{ title: 'RELATING TO WATER RIGHTS.', state: 'TX', year: '2025' }, ['later'], 'title'],
  [{ bill_number: 'HB 123', state: 'TX', year: '2024' }, [], 'unmatched'],
  [{ bill_number: 'HB 123', state: 'TX' }, [], 'unmatched'],
  [{ bill_number: 'HB 123', state: 'OK', year: '2023' }, [], 'unmatched'],
  [{ ...bill, bill_number: 'SB 123', year: '2023' }, [], 'unmatched'],
  [{ ...bill, bill_number: '', type: 'ordinance', jurisdiction: 'City of Tarnwick', year: '2023' }, [], 'unmatched'],
])('%j is %j', async (row, expected, method) => {
  const { mates, basis } = await resolveRows('bill', { openstates, list: [{ id: 'row', ...row }] });
  expect([mates('row'), basis('row')[0]]).toEqual([expected, method]);
});

test('a number that two sessions of the year have goes to review', async () => {
  const { review } = await resolveRows('bill', {
    openstates,
    list: [{ id: 'row', bill_number: 'HB 123', state: 'TX', year: '2024' }],
  });
  expect(review).toEqual(['regular row ambiguous', 'row special ambiguous']);
});

test('ordinances of one number are one bill only within their town', async () => {
  const row = (id, bill_number, jurisdiction) => ({ id, bill_number, jurisdiction, state: 'TX', year: '2024' });
  const ai = [
    row('a', 'Ord. 12', 'City of Tarnwick'),
    row('b', 'Ordinance No. 12', 'Tarnwick city'),
    row('c', 'Ord. 12', 'City of Alder'),
    row('d', 'Ord. 12', ''),
    row('e', 'Ord. 12', ''),
  ];
  expect((await resolveRows('bill', { ai })).groups).toEqual(['a b', 'c', 'd', 'e']);
});

test('a bill with no jurisdiction or year is still one bill within its meeting', async () => {
  const ai = ['e1', 'e1', 'e2'].map((event_id, at) => ({ id: `${at}`, event_id, bill_number: 'Ord. 12' }));
  expect((await resolveRows('bill', { ai }, { sourceKind: 'meeting' })).groups).toEqual(['0 1', '2']);
});

test('an id that an extractor made up does not tie another bill to it', async () => {
  const ai = [{ id: 'row', openstates_id: 'ocd-bill/1', bill_number: 'SB 9', state: 'TX', year: '2023' }];
  expect((await resolveRows('bill', { openstates, ai })).mates('row')).toEqual([]);
});
