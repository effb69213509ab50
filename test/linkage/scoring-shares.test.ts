import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { KINDS } from '../../src/kinds/registry.js';
import { DEFAULT_THRESHOLDS } from '../../src/linkage/resolver.js';
import { loadMentions } from '../../src/pipeline/records.js';
import { loadedDatabase } from '../support/jobs.js';

const { pool } = await loadedDatabase();
const { rows } = await pool.query('select id from bronze_record');

test.each(['person', 'organization'])('%s records scored in shares resolve as they do in memory', async (name) => {
  const { resolver } = KINDS[name];
  const mentions = await loadMentions(
    pool,
    KINDS[name],
    rows.map(({ id }) => id),
  );
  const options = { thresholds: DEFAULT_THRESHOLDS, constraints: { same: [], different: [] }, threads: 1 };
  const inMemory = await resolver.resolve(mentions, options);
  const { left, right } = inMemory.links;
  const decided = { ...options, constraints: { same: [], different: [[left[0], right[0]]] } };
  const expected = await resolver.resolve(mentions, decided);

  const { model, shares } = await resolver.inShares.split(mentions, decided, 7);
  const sent = [...shares].map((share) => deserialize(serialize(share)));
  expect(Math.max(...sent.map((share) => share.origins.length))).toBeLessThan(mentions.table.size * 0.7);
  const shared = await resolver.resolve(mentions, { ...decided, model, scored: sent.map(resolver.inShares.score) });

  expect(shared.cluster).toEqual(expected.cluster);
  expect(shared.probability).toEqual(expected.probability);
  expect(shared.links.probability.toSorted()).toEqual(expected.links.probability.toSorted());
});
