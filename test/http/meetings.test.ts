import { beforeAll, expect, test } from 'vitest';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';
import { allPages, idOf, load } from './civic-data.js';

const { pool, reader, admin } = await testApp();
const meeting = () => idOf(pool, 'meeting', 'minutes', '1');
const person = () => idOf(pool, 'person', 'officials', '1');

beforeAll(async () => {
  await load(
    pool,
    'officials',
    { kind: 'person', trust: 1 },
    `id,full_name,wikidata_id,state,jurisdiction
    1,Odell Quillfeather,,OH,City of Tarnwick
    2,Ilse Okonkwell,Q77001,OH,`,
  );
  await load(
    pool,
    'bills',
    { kind: 'bill', trust: 1 },
    `openstates_id,bill_number,title,state,session
    ocd-bill/1,HB 123,Relating to water rights,OH,2025-2026`,
  );
  const first = 'e1,Regular meeting,2025-03-04,City of Tarnwick,OH';
  await load(
    pool,
    'minutes',
    { kind: 'meeting', preset: 'ai-extraction' },
    `id,event_id,event_title,event_date,jurisdiction,state,full_name,wikidata_id,appeared_as,title,organization,role,financial_interest,bill_number,action,vote_result,decision,amount,description,confidence
    1,${first},Odell Quillfeather,,speaker,,,,,,,,,,,
    2,${first},Odell Quillfeather,,,Mayor,Larkmoor Paving LLC,vendor,contract,H.B. 123,endorsed,5-2,Approved,"$120,000",Quillfeather moves the paving contract,
    3,${first},,,,,,,,,,,Adjourned,,,
    4,${first},,,,,,,,Ordinance 2025-04,tabled,,,,,
    5,${first},Corwin Thackerby,,speaker,,,,,,,,,,,0.3
    6,e2,Work session,2025-04-01,City of Tarnwick,OH,Odell Quillfeather,,chair,,,,,,,,,,,
    7,e2,Work session,2025-04-01,City of Tarnwick,OH,Ilse Okonkwell,Q77001,guest,,,,,,,,,,,`,
  );
  expect((await runPipeline(pool)).status).toBe('succeeded');
});

test('a person has one link to each meeting, latest first, with what its rows say', async () => {
  expect(await allPages(reader, `/v1/persons/${await person()}/meetings`)).toMatchObject([
    { name: 'Work session', event_date: '2025-04-01', appeared_as: 'chair', title: null },
    {
      meeting_id: await meeting(),
      appeared_as: 'speaker',
      title: 'Mayor',
      record_count: 2,
      confidence: 0.6,
      trust_tier: 'ai_extracted',
      sources: ['minutes'],
    },
  ]);
});

test('a mention matches on its Wikidata id', async () => {
  expect(await idOf(pool, 'person', 'minutes', '7')).toBe(await idOf(pool, 'person', 'officials', '2'));
});

test('a meeting lists its entities of every kind, with their own trust', async () => {
  const links = await allPages(reader, `/v1/meetings/${await meeting()}/entities`);
  expect(
    Object.fromEntries(links.map(({ entity, ...link }) => [entity.name, { ...link, tier: entity.trust_tier }])),
  ).toEqual({
    'Odell Quillfeather': expect.objectContaining({ title: 'Mayor', tier: 'authoritative' }),
    'Larkmoor Paving LLC': expect.objectContaining({ role: 'vendor', financial_interest: 'contract' }),
    'HB 123 Relating to water rights': expect.objectContaining({
      action: 'endorsed',
      vote_result: '5-2',
      tier: 'authoritative',
    }),
    'ORD 2025-4': expect.objectContaining({ action: 'tabled', tier: 'ai_extracted' }),
    'City of Tarnwick': expect.anything(),
  });
});

test('a link below the lowest tier is hidden unless asked for', async () => {
  const people = await allPages(reader, `/v1/meetings/${await meeting()}/entities`, { kind: 'person', min_trust: 0 });
  expect(people.map((link) => link.trust_tier).sort()).toEqual(['ai_extracted', 'unreliable']);
});

test('decisions and financial items point to all that their row names, or to nothing', async () => {
  const items = await allPages(reader, `/v1/meetings/${await meeting()}/items`);
  expect(
    items.map((item) => [item.item_type, item.decision, item.amount, item.entities.map(({ kind }) => kind).join()]),
  ).toEqual([
    ['decision', 'Approved', 120000, 'person,organization,bill'],
    ['financial', 'Approved', 120000, 'person,organization,bill'],
    ['decision', 'Adjourned', null, ''],
  ]);
  const vendor = items[0].entities[1].id;
  expect(await allPages(reader, `/v1/organizations/${vendor}/items`, { type: 'financial' })).toEqual([items[1]]);
});

test('a bill is found by its number however it is typed', async () => {
  const { body } = await reader.get('/v1/bills/search').query({ q: 'House Bill 0123' }).expect(200);
  expect((await allPages(reader, `/v1/bills/${body.data[0].id}/meetings`))[0].action).toBe('endorsed');
});

test('nothing of a suppressed person is served with a meeting', async () => {
  const [id, bill] = [await person(), await idOf(pool, 'bill', 'minutes', '2')];
  const paths = ['', '/entities', '/items', '/records'].map((end) => `/v1/meetings/${'MEETING'}${end}`);
  const meetingId = await meeting();
  const served = async () => {
    const all = [
      ...paths.map((path) => path.replace('MEETING', meetingId)),
      `/v1/bills/${bill}`,
      `/v1/bills/${bill}/items`,
    ];
    return (await Promise.all(all.map((path) => reader.get(path).expect(200)))).map(({ text }) => text).join();
  };
  expect(await served()).toContain('Quillfeather');
  expect((await admin.post(`/v1/admin/entities/${id}/suppress`).send({})).ok).toBe(true);
  expect((await served()).match(new RegExp(`.{0,200}(Quillfeather|Mayor|"${id}").{0,50}`, 'g'))).toBeNull();
  await reader.get(`/v1/persons/${id}/meetings`).expect(404);
});
