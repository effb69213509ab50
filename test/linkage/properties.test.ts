import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolve, stranger, strangers } from './people.js';

const maybe = (...values) => fc.constantFrom('', '', ...values);
const person = fc.record({
  name: fc.constantFrom('Odell Parnwick', 'Odel Parnwick', 'O Parnwick', 'Ilse Parnwick', 'Ilse Vanterpole'),
  from: fc.constantFrom('list', 'list', 'list', 'roll', 'ai'),
  suffix: maybe('', 'Jr', 'Sr'),
  zip5: maybe('04101', '04101', '04736'),
  phone: maybe('2075550142', '2075550187'),
  voter_id: maybe('', '', 'ME:1', 'ME:2'),
});
const people = fc
  .array(person, { minLength: 2, maxLength: 20, size: 'max' })
  .map((rows) => rows.map((row, key) => ({ ...row, key })));
const settings = { seed: 1, numRuns: 150 };

const partition = (rows, { groups }) => {
  const clusters = new Map();
  rows.forEach(({ key }, row) => clusters.set(groups[row], [...(clusters.get(groups[row]) ?? []), key]));
  return [...clusters.values()].map((keys) => keys.sort().join()).sort();
};

test('any order of the rows gives the same clusters and the same model', async () => {
  const orders = people.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );
  const property = fc.asyncProperty(orders, async ([rows, shuffled]) => {
    const [first, second] = [await resolve(rows), await resolve(shuffled)];
    expect(partition(shuffled, second)).toEqual(partition(rows, first));
    expect(second.model).toEqual(first.model);
  });
  await fc.assert(property, settings);
});

test('no cluster holds a conflict', async () => {
  const property = fc.asyncProperty(people, async (rows) => {
    const { groups } = await resolve(rows, { different: [[0, 1]] });
    expect(groups[1]).toBe(1);
    for (const group of new Set(groups)) {
      const members = rows.filter((_, row) => groups[row] === group);
      const distinct = (valueOf) => new Set(members.map(valueOf).filter(Boolean)).size;
      expect(distinct(({ suffix }) => suffix)).toBeLessThan(2);
      expect(distinct(({ from, voter_id }) => from !== 'ai' && voter_id)).toBeLessThan(2);
      expect(members.filter(({ from }) => from === 'roll').length).toBeLessThan(2);
    }
  });
  await fc.assert(property, settings);
});

test('threads do not change the result', { timeout: 120_000 }, async () => {
  // Low-trust copies, and records that fit both a father and a son, leave clustering some doubts to weigh.
  const families = ['Jr', 'Sr'].flatMap((suffix) => strangers(100).map((row) => ({ ...row, suffix })));
  const guesses = strangers(10_000).map((row) => ({ ...row, from: 'ai' }));
  const rows = [...strangers(130_000), ...strangers(10_000), ...guesses, ...families];
  const [alone, together] = [await resolve(rows), await resolve(rows, { threads: 4 })];
  expect(alone.groups[139_000]).toBe(9000);
  expect(alone.review.length).toBeGreaterThan(0);
  const outcome = ({ groups, probability, method, review, model }) =>
    JSON.stringify([
      groups,
      probability.join(),
      method.codes.join(),
      review,
      model.parameters,
      model.frequencies.join(),
    ]);
  expect(outcome(together) === outcome(alone)).toBe(true);
});

test('a block that cannot be split is compared in linear work, with a warning', async () => {
  const rows = Array.from({ length: 5000 }, () => stranger(1));
  const { clusterCount, links, model } = await resolve(rows);
  expect(clusterCount).toBe(1);
  expect(links.left.length).toBeLessThan(4 * rows.length);
  expect(model.warnings.join()).toContain('5000 records');
});
