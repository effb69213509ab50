import { expect, test } from 'vitest';
import { record, testSite } from '../identity/site.js';

const site = await testSite();

const TWO_OF_EACH = {
  address: [
    { address: '12 Tarn St', city: 'Raleigh', state: 'NC', zip: '27601' },
    { address: '640 Fennick Ave', city: 'Durham', state: 'NC', zip: '27701' },
  ],
  organization: [
    { name: 'Hollis Forge Inc', ein: '561234501', state: 'NC' },
    { name: 'Larkmoor Garden Club', ein: '561234502', state: 'NC' },
  ],
  jurisdiction: [
    { name: 'Brennoc town', type: 'municipality', geoid: '3701001', state: 'NC' },
    { name: 'Verrick city', type: 'municipality', geoid: '3701002', state: 'NC' },
  ],
  bill: [
    { bill_number: 'HB 1', title: 'Ferry tolls', session: '2025', state: 'NC' },
    { bill_number: 'SB 2', title: 'School meals', session: '2025', state: 'NC' },
  ],
};

test.each(Object.entries(TWO_OF_EACH))(
  'each action holds for the kind %s, and can be undone',
  async (kind, [one, other]) => {
    await site.load(kind, { 1: one, 2: one, 3: other }, { config: { kind, key: 'id' } });
    await site.run();
    const ids = async () => {
      const all = await site.ids(kind);
      return [1, 2, 3].map((key) => all[`${kind}:${key}`]);
    };
    const [a, , b] = await ids();
    expect(await ids()).toEqual([a, a, b]);

    for (const [action, body, entities] of [
      ['merge', { ids: [b] }, 1],
      ['split', { records: [record(`${kind}:2`)] }, 3],
      ['suppress', {}, 1],
    ] as const) {
      const decision = await site.act(a, action, body).expect(201);
      const decided = await ids();
      expect(new Set(decided.filter(Boolean)).size, action).toBe(entities);
      await site.run({ full: true, kind });
      expect(await ids(), action).toEqual(decided);
      await site.undo(decision).expect(200);
      expect(await ids(), action).toEqual([a, a, b]);
    }
  },
);

test.each([
  ['organization', 'name', 'Hollis Iron Works', 'name'],
  ['jurisdiction', 'name', 'Town of Tarn', 'name'],
  ['bill', 'title', 'Ferry fares', 'title'],
])('the kind %s takes a pin of its %s', async (kind, field, value, column) => {
  const id = (await site.ids(kind))[`${kind}:1`];
  await site.act(id, 'pin', { field, value }).expect(201);
  const { rows } = await site.pool.query(`select ${column} as value from mdm_${kind} where master_${kind}_id = $1`, [
    id,
  ]);
  expect(rows).toEqual([{ value }]);
});
