import { expect, test } from 'vitest';
import { CORWIN, MIRELA, ODELL, TAVISH, testSite } from './site.js';

const site = await testSite();
const { reader } = site;
const ids = await site.publish({
  voters: {
    1: { ...ODELL, voter_id: 'AA1' },
    2: { ...MIRELA, voter_id: 'AA1', state: 'VA', city: 'Richmond', zip: '23219' },
  },
  list: { 1: { full_name: 'Corwin & Isolde Thackerby', address: CORWIN.address, zip: CORWIN.zip } },
});

const lookUp = async (query) =>
  (await reader.get('/v1/persons/lookup').query(query).expect(200)).body.data.map((link) => link.id);

test('a row or a voter id leads to its person', async () => {
  expect(await lookUp({ source: 'voters', source_pk: '1' })).toEqual([ids['voters:1']]);
  expect(new Set(await lookUp({ source: 'list', source_pk: '1' })).size).toBe(2);
  expect(await lookUp({ source: 'voters', source_pk: '%' })).toEqual([]);
  expect(await lookUp({ voter_id: 'aa1', state: 'Virginia' })).toEqual([ids['voters:2']]);
  expect(await lookUp({ voter_id: 'AA1' })).toEqual([ids['voters:1'], ids['voters:2']].sort());
  await reader.get('/v1/persons/lookup').query({ source: 'voters' }).expect(400);
  await reader.get('/v1/persons/lookup').query({ voter_id: 'AA1', state: 'Narnia' }).expect(400);
});

test("a transaction's key leads to its donor", async () => {
  const other = await testSite();
  await other.load('gifts', { g1: ODELL, g2: ODELL, g3: MIRELA }, { config: { transactions: true, key: 'id' } });
  await other.run();
  const { body } = await other.reader.get('/v1/persons/lookup').query({ source: 'gifts', source_pk: 'g2' }).expect(200);
  expect(body.data).toMatchObject([{ id: await other.idOf('Quillfeather') }]);
  await other.decide('same', 'gifts:g2', 'gifts:g3').expect(201);
  expect(new Set(Object.values(await other.ids())).size).toBe(1);
});

test('the feed pages without gaps or repeats, and ends', async () => {
  const paged: object[] = [];
  let cursor;
  do {
    const { body } = await reader.get('/v1/changes').query({ cursor, limit: 3 }).expect(200);
    paged.push(...body.data);
    cursor = body.next_cursor;
  } while (cursor);
  expect(paged).toHaveLength(4 + 3);
  expect(paged).toEqual((await reader.get('/v1/changes')).body.data);
  await reader.get('/v1/changes').query({ cursor: 'nonsense' }).expect(400);
});

test('the feed and the history tell of each step in the life of an id', async () => {
  let { cursor } = await site.changes();
  const news = async () => {
    const next = await site.changes(cursor);
    cursor = next.cursor;
    return next.events;
  };
  const odell = ids['voters:1'];
  const tavish = (await site.publish({ crm: { 1: TAVISH } }))['crm:1'];
  expect(await news()).toEqual([`created ${tavish}`]);
  await site.publish({ crm: { 1: { ...TAVISH, phone: '828-252-1177' } } });
  expect(await news()).toEqual([`updated ${tavish}`]);
  const merged = await site.act(tavish, 'merge', { ids: [odell] }).expect(201);
  expect(await news()).toEqual([`updated ${odell}`, `merged ${tavish} ${odell}`]);
  await site.undo(merged).expect(200);
  expect(await news()).toEqual([`created ${tavish}`, `updated ${odell}`, `split ${odell} ${tavish}`]);
  await site.publish({ crm: { 2: CORWIN } });
  expect(await news()).toContain(`retired ${tavish}`);
  expect(await news()).toEqual([]);

  const history = (query) => reader.get(`/v1/persons/${tavish.toLowerCase()}/history`).query(query).expect(200);
  const { body: first } = await history({ limit: 2 });
  const { body: rest } = await history({ cursor: first.next_cursor });
  expect([...first.data, ...rest.data].map(({ event, related_id, run_id }) => [event, related_id, run_id])).toEqual([
    ['removed', null, 4],
    ['joined', odell, null],
    ['left', odell, null],
    ['edited', null, 3],
    ['added', null, 2],
  ]);
  await reader.get('/v1/persons/K7M2PX/history').expect(404);
});
