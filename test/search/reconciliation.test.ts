import { expect, test } from 'vitest';
import { load, personOf, resident, residents } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';

const { pool, anonymous, keys, origin, database } = await testApp();
const namesake = { ...resident(20), first_name: resident(1).first_name, last_name: resident(1).last_name };
await load(pool, 'voters', [...residents(0, 5), { id: 5, ...namesake }], { one_row_per_entity: true });
await load(pool, 'charities', [{ id: 1, name: 'Larkmoor <b>Food</b> Bank', ein: '041002000' }], {
  kind: 'organization',
});
await runPipeline(pool);

const service = `/v1/reconcile?key=${keys.read}`;
const post = (name, value, caller = anonymous, url = service) =>
  caller
    .post(url)
    .type('form')
    .send({ [name]: JSON.stringify(value) });
const results = async (query) => (await post('queries', { q0: query }).expect(200)).body.q0.result;
const nameOf = (n) => `${resident(n).first_name} ${resident(n).last_name}`;
const idOf = async (key) => (await personOf(pool, 'voters', key)).master_person_id;
const follow = (url) => anonymous.get(url.replace(origin, '')).expect(200);
const { body: manifest } = await anonymous.get(service).expect(200).expect('access-control-allow-origin', '*');
const urlOf = ({ service_url, service_path }) => service_url + service_path;

test('the manifest needs a key, and names the types', async () => {
  await anonymous.get('/v1/reconcile').expect(401);
  expect(manifest.versions).toEqual(['0.2']);
  expect(manifest.defaultTypes.map((type) => type.id)).toEqual(['person', 'organization', 'jurisdiction']);
});

test('a name alone matches only when it is whole, exact and unique', async () => {
  expect(await results({ query: nameOf(2), type: 'person' })).toMatchObject([
    { id: await idOf(2), score: 100, match: true, type: [{ id: 'person' }] },
  ]);
  expect(await results({ query: nameOf(1) })).toMatchObject([{ match: false }, { match: false }]);
  for (const query of [`${nameOf(2)}x`, resident(2).last_name])
    expect((await results({ query }))[0]).toMatchObject({ id: await idOf(2), match: false });
  expect(await results({ query: '' })).toEqual([]);
});

test('properties tell namesakes apart through the linker', async () => {
  const properties = ['address', 'zip', 'phone'].map((pid) => ({ pid, v: namesake[pid] }));
  expect(await results({ query: nameOf(1), type: 'person', properties })).toMatchObject([
    { id: await idOf(5), match: true },
    { id: await idOf(1), match: false },
  ]);
  expect(await results({ query: nameOf(2), type: 'person', properties: [{ pid: 'state', v: 'TX' }] })).toMatchObject([
    { match: false },
  ]);
});

test('the URLs in the manifest suggest, propose and preview', async () => {
  const [found] = (await follow(`${urlOf(manifest.suggest.entity)}&prefix=larkm`)).body.result;
  expect(found.notable).toEqual([{ id: 'organization', name: 'Organization' }]);
  expect((await follow(`${urlOf(manifest.suggest.property)}&prefix=birth+d`)).body.result).toEqual([
    { id: 'birth_date', name: 'Birth date' },
  ]);
  for (const joint of '?&') {
    const { body } = await follow(`${urlOf(manifest.extend.propose_properties)}${joint}type=organization`);
    expect(body.type).toBe('organization');
    expect(body.properties).toContainEqual({ id: 'ein', name: 'Ein' });
  }
  const { text } = await follow(manifest.preview.url.replace('{{id}}', found.id));
  expect(text).toContain('041002000');
  expect(text).not.toMatch(/<b>/i);
});

test('columns are fetched for ids', async () => {
  const id = await idOf(2);
  const { body } = await post('extend', {
    ids: [id, 'nobody'],
    properties: [{ id: 'email' }, { id: 'source_count' }],
  }).expect(200);
  expect(body.rows).toEqual({
    [id]: { email: [{ str: resident(2).email }], source_count: [{ int: 1 }] },
    nobody: { email: [], source_count: [] },
  });
});

test('a bad batch is refused', async () => {
  await anonymous.post(service).type('form').send({ queries: '{' }).expect(400);
  const tooMany = Object.fromEntries(Array.from({ length: 101 }, (_, at) => [`q${at}`, { query: 'a' }]));
  for (const batch of [
    tooMany,
    { q0: { query: '\0' } },
    { q0: { type: 'planet' } },
    { q0: { properties: [{ pid: 'shoe', v: 9 }] } },
  ]) {
    await post('queries', batch).expect(400);
  }
});

test('with no key, a public site matches names but neither takes nor gives what is private', async () => {
  const { anonymous: visitor } = await testApp({ database, env: { NAMESAKE_PUBLIC: 'true' } });
  const ask = (name, value) => post(name, value, visitor, '/v1/reconcile');
  expect((await ask('queries', { q0: { query: nameOf(2) } }).expect(200)).body.q0.result[0].match).toBe(true);
  await ask('queries', { q0: { query: nameOf(2), properties: [{ pid: 'phone', v: resident(2).phone }] } }).expect(400);
  const { body } = await ask('extend', { ids: [await idOf(2)], properties: [{ id: 'phone' }] });
  expect(JSON.stringify(body)).not.toContain(resident(2).phone);
  const { text } = await visitor.get(`/v1/reconcile/preview/${await idOf(2)}`).expect(200);
  expect(text.toLowerCase()).not.toContain(resident(2).address.toLowerCase());
});
