import { expect, test } from 'vitest';
import { lookUpId } from '../../src/identity/lookup.js';
import { mark } from '../../src/pipeline/steward.js';
import { publishCouple, JOHN } from './couple.js';
import { testDatabase } from '../support/database.js';
import { runPipeline } from '../support/runs.js';
import { load, personOf } from './fixtures.js';

const CHANGES = {
  async 'a new row of his'(pool) {
    await load(pool, 'voters', [{ id: 'new', first_name: 'J', last_name: 'Smith', email: JOHN.email }], {
      mode: 'append',
    });
    await runPipeline(pool);
  },
  async 'the suppression of his other address'(pool) {
    const { rows } = await pool.query("select master_address_id as id from mdm_address where street_name = 'PINE ST'");
    await mark(pool, { actor: 'test' }, rows[0].id, 'suppress');
  },
};

test.each(Object.keys(CHANGES))('%s leaves his wife, who shares a row with him, as she was', async (change) => {
  const { pool } = await testDatabase();
  const mary = await publishCouple(pool);
  expect(mary.record_count).toBe(2);
  await CHANGES[change](pool);
  expect(await personOf(pool, 'voters', 'mary')).toEqual(mary);
  expect(await lookUpId(pool, 'person', mary.master_person_id)).toMatchObject({ status: 'live' });
});
