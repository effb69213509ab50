import fc from 'fast-check';
import { expect, test } from 'vitest';
import { address } from '../../../src/kinds/address/kind.js';
import { conformBatch } from '../../../src/kinds/conform.js';
import { concatMentions, selectMentions } from '../../../src/linkage/mentions.js';
import { DEFAULT_THRESHOLDS } from '../../../src/linkage/resolver.js';
import { tableOf, valueAt } from '../../../src/linkage/table.js';

const { resolver } = address;

function mentionsOf(rows, profile = {}) {
  const source = { name: 'list', kind: 'address', trust: 0.8, country: 'US', addressRole: 'located_at', ...profile };
  const fields = tableOf(rows.map((row) => (typeof row === 'string' ? { address: row } : row)));
  const keys = rows.map((_, row) => `${row}`);
  return conformBatch({ source, fields, keys, records: Uint32Array.from(rows.keys()) }, [address]).address;
}

const resolve = (mentions, constraints = {}) =>
  resolver.resolve(mentions, {
    thresholds: DEFAULT_THRESHOLDS,
    threads: 1,
    constraints: { same: [], different: [], ...constraints },
  });
const clustersOf = async (rows, constraints?, profile?) =>
  (await resolve(mentionsOf(rows, profile), constraints)).cluster.join('');

const WITH_ZIP = '9 Tarn St, Portland, ME 04101';
const OTHER_ZIP = '9 Tarn St, Portland, ME 04102';
const NO_ZIP = '9 Tarn Street, Portland, ME';

test('a row without a ZIP joins the only such address in its city', async () => {
  expect(await clustersOf([WITH_ZIP, NO_ZIP, '9 Tarn St, Portland, OR', '9 Tarn St, Bangor, ME'])).toBe('0012');
});

test('a row without a ZIP that fits two addresses joins neither, and goes to review', async () => {
  const { cluster, review } = await resolve(mentionsOf([WITH_ZIP, OTHER_ZIP, NO_ZIP]));
  expect(cluster.join('')).toBe('012');
  expect(review.map(({ left, right }) => [left, right])).toEqual([
    [2, 0],
    [2, 1],
  ]);
});

test('rows with no street, no number or no place stay alone', async () => {
  const point = { city: 'Portland', state: 'ME', lat: '43.66', lon: '-70.25' };
  const rows = [point, point, 'Tarn St, Portland, ME 04101', 'Tarn St, Portland, ME 04101', '9 Tarn St', '9 Tarn St'];
  expect(await clustersOf(rows)).toBe('012345');
});

test('a row with only a city and ZIP is no address, and a mailing address is a second one', () => {
  const mentions = mentionsOf([
    { city: 'Portland', zip: '04101' },
    { address: WITH_ZIP, mailing_address: 'PO Box 7', mailing_zip: '04104' },
    { address: WITH_ZIP, mailing_address: WITH_ZIP },
  ]);
  expect([...mentions.record]).toEqual([1, 1, 2]);
  expect(valueAt(mentions.table, 'po_box', 1)).toBe('7');
  expect(address.factsOf(mentions, 1)).toEqual({ role: 'mailing' });
});

test('a low-trust row attaches, but cannot part better rows', async () => {
  const extracted = mentionsOf([OTHER_ZIP, WITH_ZIP], { name: 'minutes', trust: 0.6 });
  expect((await resolve(concatMentions([mentionsOf([WITH_ZIP, NO_ZIP]), extracted]))).cluster.join('')).toBe('0010');
});

test('decisions, enforced links and one row for each entity overrule the key', async () => {
  expect(await clustersOf([WITH_ZIP, OTHER_ZIP, OTHER_ZIP], { same: [[0, 1]] })).toBe('000');
  expect(
    await clustersOf([WITH_ZIP, WITH_ZIP, WITH_ZIP], {
      different: [
        [0, 1],
        [0, 2],
      ],
    }),
  ).toBe('011');
  expect(await clustersOf([WITH_ZIP, OTHER_ZIP].map((text) => ({ address: text, 'link:parcel': 'P-17' })))).toBe('00');
  expect(await clustersOf([WITH_ZIP, WITH_ZIP], {}, { oneRowPerEntity: true })).toBe('01');
});

test('matching and explaining agree with a run', () => {
  const mentions = mentionsOf([WITH_ZIP, OTHER_ZIP, WITH_ZIP, NO_ZIP, '11 Tarn St, Portland, ME 04101']);
  const matches = resolver.match(mentions, Int32Array.of(0, 1, -1, -1, -1));
  expect(matches.map(({ decision, candidates }) => [decision, candidates.length])).toEqual([
    ['match', 1],
    ['review', 2],
    ['none', 0],
  ]);
  expect(resolver.explain(mentions, undefined, 0, 3).matchType).toBe('street_and_city');
  expect(resolver.explain(mentions, undefined, 0, 1).probability).toBe(0);
});

const rows = fc.array(
  fc.record({
    address: fc.constantFrom('9 Tarn St', '9 Tarn St #2'),
    city: fc.constantFrom('Portland', 'Portlnd', 'Larkmoor', ''),
    state: fc.constantFrom('ME', 'ME', ''),
    zip: fc.constantFrom('04101', '04102', '04106', '', ''),
    confidence: fc.constantFrom('', '', '0.6'),
  }),
  { minLength: 2, maxLength: 9 },
);
const seeded = { seed: 20270102, numRuns: 600 };

/** Each row's companions, by record. */
async function companions(mentions) {
  const { cluster } = await resolve(mentions);
  const records = [...mentions.record];
  return new Map(
    records.map((record, row) => [record, records.filter((_, other) => cluster[other] === cluster[row]).sort()]),
  );
}

test('the order of the rows changes nothing', () =>
  fc.assert(
    fc.asyncProperty(rows, async (given) => {
      const mentions = mentionsOf(given);
      expect(await companions(selectMentions(mentions, [...given.keys()].reverse()))).toEqual(
        await companions(mentions),
      );
    }),
    seeded,
  ));

test('resolving a new row with the entities that share its keys gives what a full run does', () =>
  fc.assert(
    fc.asyncProperty(rows, async (given) => {
      const mentions = mentionsOf(given);
      const added = given.length - 1;
      const before = await companions(selectMentions(mentions, [...given.keys()].slice(0, added)));
      const blocking = resolver.blockingKeys(mentions);
      const ownKeys = blocking.keys.filter((_, at) => blocking.rows[at] === added);
      const sharing = [...blocking.rows].filter((row, at) => row !== added && ownKeys.includes(blocking.keys[at]));
      const near = [...new Set([added, ...sharing.flatMap((row) => before.get(row))])];
      const after = new Map([...before, ...(await companions(selectMentions(mentions, near)))]);
      expect(after).toEqual(await companions(mentions));
    }),
    seeded,
  ));
