import { expect, test } from 'vitest';
import { z } from 'zod';
import { detailShape } from '../../src/search/entities/detail.js';
import { TIES } from '../../src/search/entities/ties.js';
import { hitSchema } from '../../src/search/names/hits.js';
import { load, personOf, resident, residents } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';

const { pool, reader, admin, anonymous } = await testApp({ env: { NAMESAKE_PUBLIC: 'true' } });
const { first_name, last_name, address, email, phone } = resident(1);
const voters = residents(0, 8).map((row) => ({
  ...row,
  id: `VK${row.id}`,
  voter_id: `VK${row.id}`,
  birth_date: `197${row.id}-03-09`,
}));
await load(pool, 'voters', voters, { trust: 1 });
await load(pool, 'donors', [{ id: 1, ...resident(1), occupation: 'Nurse', memo: 'met at the fair' }]);
await load(pool, 'deeds', [{ id: 1, full_name: 'Corwin & Isolde Thackerby', address: '9 Tarn St', zip: '04101' }]);
await load(pool, 'guests', [
  { id: 1, full_name: 'Tavish Brindlewood' },
  { id: 2, full_name: 'Ilse Okonkwell' },
]);
await runPipeline(pool);

const idOf = async (source, key) => (await personOf(pool, source, key)).master_person_id;
const id = await idOf('voters', 'VK1');
const detailSchema = z.strictObject(detailShape('person', TIES.person));
const detail = async (of, caller = reader) =>
  detailSchema.parse((await caller.get(`/v1/persons/${of}`).expect(200)).body);
const search = async (q, caller = reader) =>
  (await caller.get('/v1/persons/search').query({ q }).expect(200)).body.data;

test('a detail has the golden record, where each value came from, addresses and sources', async () => {
  expect(await detail(id.toLowerCase())).toMatchObject({
    id,
    full_name: `${first_name} ${last_name}`,
    birth_date: '1971-03-09',
    trust_tier: 'authoritative',
    lineage: { name: { source: 'voters', source_pk: 'VK1' }, occupation: { source: 'donors', source_pk: '1' } },
    addresses: [{ street_number: '101', zip5: '04101', record_count: 2 }],
    sources: [
      { source: 'voters', source_pk: 'VK1', confidence: 1, fields: { address, email } },
      { source: 'donors', source_pk: '1', trust_tier: 'medium', raw: { memo: 'met at the fair' } },
    ],
  });
});

test('hits have the shape that the spec gives them', async () => {
  expect(
    hitSchema('person')
      .strict()
      .parse((await search(last_name))[0]).id,
  ).toBe(id);
});

test('records page, and links join them', async () => {
  const { body: first } = await reader.get(`/v1/persons/${id}/records?limit=1`).expect(200);
  const { body: second } = await reader
    .get(`/v1/persons/${id}/records?limit=1&cursor=${first.next_cursor}`)
    .expect(200);
  expect([first.data[0].source, second.data[0].source, second.next_cursor]).toEqual(['voters', 'donors', null]);
  const { body: links } = await reader.get(`/v1/persons/${id}/links`).expect(200);
  expect(links.data.map((link) => [link.source, link.match_source].sort())).toEqual([['donors', 'voters']]);
  expect((await reader.get(`/v1/persons/${await idOf('guests', 1)}/links`).expect(200)).body.data).toEqual([]);
});

test('a caller with no key learns nothing private', async () => {
  const shown = JSON.stringify([await detail(id, anonymous), await search(last_name, anonymous)]).toLowerCase();
  expect(shown).toContain(last_name.toLowerCase());
  for (const secret of [email, phone, address, '1971', 'VK1', 'met at the fair'])
    expect(shown).not.toContain(secret.toLowerCase());
  for (const list of ['records', 'links', 'transactions']) await anonymous.get(`/v1/persons/${id}/${list}`).expect(401);
});

test('a merged id answers 308, a retired one 410, and any other 404', async () => {
  const ids = [await idOf('voters', 'VK2'), await idOf('guests', 1)];
  const records = [
    { source: 'voters', source_pk: 'VK2' },
    { source: 'guests', source_pk: '1' },
  ];
  await admin.post('/v1/admin/decisions').send({ kind: 'person', verdict: 'same', records }).expect(201);
  const survivor = await idOf('guests', 1);
  const merged = ids.find((each) => each !== survivor);
  await reader
    .get(`/v1/persons/${merged}`)
    .expect(308)
    .expect('location', `/v1/persons/${survivor}`)
    .expect('cache-control', 'no-store');
  await reader
    .get(`/v1/persons/${merged}/records?limit=1`)
    .expect('location', `/v1/persons/${survivor}/records?limit=1`);

  const retired = await idOf('guests', 2);
  await load(pool, 'guests', [{ id: 1, full_name: 'Tavish Brindlewood' }], { mode: 'replace' });
  await runPipeline(pool);
  await reader.get(`/v1/persons/${retired}`).expect(410);
  for (const path of ['persons/22222Z', 'persons/nonsense', `bills/${id}`]) await reader.get(`/v1/${path}`).expect(404);
});

test("a suppressed person is gone from search, and from a spouse's record", async () => {
  const [[corwin], [isolde]] = [await search('corwin thackerby'), await search('isolde thackerby')];
  await admin.post(`/v1/admin/entities/${isolde.id}/suppress`).send({}).expect(201);
  await reader.get(`/v1/persons/${isolde.id}`).expect(404);
  expect((await search('thackerby')).map((hit) => hit.id)).toEqual([corwin.id]);
  expect(JSON.stringify(await detail(corwin.id))).not.toMatch(/isolde/i);
});

test("a suppressed address is gone from its resident's detail", async () => {
  const { addresses } = await detail(id);
  await admin.post(`/v1/admin/entities/${addresses[0].id}/suppress`).send({}).expect(201);
  const after = await detail(id);
  expect(JSON.stringify(after).toLowerCase()).not.toContain(address.toLowerCase());
  expect(after).toMatchObject({ addresses: [], sources: [{ fields: { email }, raw: null }, { raw: null }] });
});
