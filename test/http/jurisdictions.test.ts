import { beforeAll, expect, test } from 'vitest';
import { mark, undo } from '../../src/pipeline/steward.js';
import { testDatabase } from '../support/database.js';
import { testApp } from '../support/app.js';
import { runCli } from '../support/cli.js';
import { runPipeline } from '../support/runs.js';
import { allPages, idOf, load } from './civic-data.js';

const { pool, reader, admin, database } = await testApp();
const master = (source, key) => idOf(pool, 'jurisdiction', source, key);
const places = async () =>
  (await pool.query('select city, place_geoid, city_in_gazetteer from mdm_address order by street_number')).rows.map(
    Object.values,
  );
let before;

// The gazetteer comes last, so that what follows also shows an incremental run catching up.
beforeAll(async () => {
  await load(
    pool,
    'websites',
    { kind: 'jurisdiction' },
    `id,name,state,website
    1,City of Dayton,OH,https://www.tarnwick.gov/
    2,Fennick Township,OH,https://sites.google.com/view/fennick
    3,Village of Corwin,OH,https://sites.google.com/view/corwin
    4,Anchorage Public Schools,AK,asdk12.org`,
  );
  await load(
    pool,
    'people',
    { kind: 'person' },
    `id,full_name,address,city,state,jurisdiction
    1,Odell Quillfeather,1 Tarn St,Dayton,OH,Montgomery County
    2,Ilse Okonkwell,2 Tarn St,Larkmoor,OH,
    3,Mirela Vanterpole,3 Tarn St,Dayton,TX,`,
  );
  await runPipeline(pool);
  before = await places();
  await load(
    pool,
    'census',
    { preset: 'census-gazetteer' },
    `USPS|GEOID|NAME|INTPTLAT|INTPTLONG
    OH|3921000|Dayton city|39.78|-84.2
    OH|3911321000|Dayton city|39.78|-84.2
    OH|39113|Montgomery County|39.75|-84.29
    OH|3903524010|Fennick township|41.45|-81.65
    OH|3906124020|Fennick township|39.15|-84.5`,
  );
  await load(pool, 'nces', { preset: 'nces' }, 'LEAID,LEA_NAME,STATENAME\n0200180,Anchorage School District,ALASKA');
  expect((await runPipeline(pool)).status).toBe('succeeded');
});

test('a master has its official name, and all its names, ids and websites', async () => {
  const { body } = await reader.get(`/v1/jurisdictions/${await master('websites', '1')}`).expect(200);
  expect(body).toMatchObject({
    ...{ name: 'Dayton city', other_names: ['City of Dayton'], type: 'city', geoid: '3921000' },
    ...{ geoids: ['3911321000', '3921000'], website: 'https://www.tarnwick.gov', domains: ['tarnwick.gov'] },
    ...{ lat: 39.78, source_count: 2, trust_tier: 'authoritative' },
  });
});

test('the crosswalk gives each row its method and confidence', async () => {
  const rows = await allPages(reader, '/v1/jurisdictions/crosswalk', { source: 'websites' });
  expect(rows.map((row) => [row.master_name, row.match_method, row.match_confidence])).toEqual([
    ['Dayton city', 'name_and_place', 0.85],
    ['Fennick Township', 'unmatched', null],
    ['Village of Corwin', 'unmatched', null],
    ['Anchorage School District', 'name_and_place', 0.85],
  ]);
  const unmatched = await allPages(reader, '/v1/jurisdictions/unmatched', { state: 'Ohio' });
  expect(unmatched.map((row) => row.source_pk)).toEqual(['2', '3']);
});

test('the match report counts by source, method and state', async () => {
  const { body } = await reader.get('/v1/jurisdictions/match-report?source=websites').expect(200);
  expect(body).toMatchObject({
    total: { rows: 4, matched: 2, match_rate: 0.5, mean_confidence: 0.85 },
    by_source: [{ source: 'websites', rows: 4 }],
    by_method: [
      { match_method: 'name_and_place', rows: 2 },
      { match_method: 'unmatched', rows: 2 },
    ],
    by_state: [
      { state: 'AK', matched: 1 },
      { state: 'OH', rows: 3, matched: 1 },
    ],
  });
});

test('a domain leads to its jurisdiction, and a shared host to none', async () => {
  const lookUp = (domain) => reader.get('/v1/jurisdictions/by-domain').query({ domain });
  expect((await lookUp('clerk@mail.ASDK12.org')).body.jurisdiction.name).toBe('Anchorage School District');
  expect((await lookUp('sites.google.com')).body).toMatchObject({ jurisdiction: null, jurisdiction_count: 2 });
  await lookUp('nobody.org').expect(404);
  await lookUp("50% o'clock").expect(400);
  expect(await allPages(reader, '/v1/jurisdictions/shared-domains')).toEqual([
    { domain: 'google.com', jurisdiction_count: 2, states: ['OH'] },
  ]);
  const registry = await allPages(reader, '/v1/jurisdictions/domains');
  expect(registry.map((entry) => `${entry.source} ${entry.domain}`)).toEqual(
    ['tarnwick.gov', 'google.com', 'google.com', 'asdk12.org'].map((domain) => `websites ${domain}`),
  );
});

test('addresses are checked against the gazetteer, whichever came first', async () => {
  await load(pool, 'later', { kind: 'address' }, 'id,address,city,state\n1,4 Tarn St,Dayton,OH');
  await runPipeline(pool);
  expect(before.map(([, geoid, isListed]) => geoid ?? isListed)).toEqual([null, null, null]);
  expect(await places()).toEqual([
    ['DAYTON', '3921000', true],
    ['LARKMOOR', null, false],
    ['DAYTON', null, null],
    ['DAYTON', '3921000', true],
  ]);
});

test('a person is bridged to the jurisdiction named and to that of the address', async () => {
  const person = await idOf(pool, 'person', 'people', '1');
  const bridged = await allPages(reader, `/v1/persons/${person}/jurisdictions`);
  expect(bridged.map(({ entity, basis }) => [entity.name, ...basis]).sort()).toEqual([
    ['Dayton city', 'address'],
    ['Montgomery County', 'named'],
  ]);
  const residents = await allPages(reader, `/v1/jurisdictions/${await master('census', '3921000')}/persons`);
  expect(residents.map(({ entity }) => entity.id)).toEqual([person]);
});

test('the command line prints the unmatched rows and the report', async () => {
  const [unmatched, report] = await Promise.all(
    ['unmatched', 'report'].map((name) => runCli(['jurisdictions', name], { database })),
  );
  expect(unmatched.stdout).toMatch(/^source,source_pk,name,.*\nwebsites,2,Fennick Township,.*\nwebsites,3,.*\n$/);
  expect(report.stdout).toMatch(/websites +4 +2 +0.5/);
});

test("a steward's override settles an ambiguous row and outlives a full run", async () => {
  const old = await master('websites', '2');
  const records = [
    { source: 'websites', source_pk: '2' },
    { source: 'census', source_pk: '3906124020' },
  ];
  expect((await admin.post('/v1/admin/decisions').send({ kind: 'jurisdiction', verdict: 'same', records })).ok).toBe(
    true,
  );
  await runPipeline(pool, { full: true });
  const { body } = await reader.get('/v1/jurisdictions/crosswalk?method=manual');
  expect(body.data).toMatchObject([
    { source_pk: '2', master_jurisdiction_id: await master('census', '3906124020'), match_confidence: 1 },
  ]);
  expect((await reader.get(`/v1/jurisdictions/${old}`).redirects(1)).body.geoid).toBe('3906124020');
});

test("suppressing one of a state's many places changes only that city's addresses, until it is undone", async () => {
  const { pool } = await testDatabase();
  const towns = ['Tarn Wick', 'Fennick', 'Corwin', 'Larkmoor'];
  const listed = towns.map((town, at) => `OH|390000${at}|${town} city|39.7|-84.2`);
  const homes = towns.map((town, at) => `${at},${at + 1} Elm St,${town},OH`);
  await load(
    pool,
    'census',
    { preset: 'census-gazetteer' },
    `USPS|GEOID|NAME|INTPTLAT|INTPTLONG\n${listed.join('\n')}`,
  );
  await load(pool, 'homes', { kind: 'address' }, `id,address,city,state\n${homes.join('\n')}`);
  await runPipeline(pool);
  const geoids = async () =>
    (await pool.query('select place_geoid from mdm_address order by street_number')).rows.map((row) => row.place_geoid);
  const { rows } = await pool.query(
    "select master_jurisdiction_id as id from mdm_jurisdiction where geoid = '3900000'",
  );
  const { id } = await mark(pool, { actor: 'test' }, rows[0].id, 'suppress');
  expect(await geoids()).toEqual([null, '3900001', '3900002', '3900003']);
  await undo(pool, 'test', id);
  expect(await geoids()).toEqual(['3900000', '3900001', '3900002', '3900003']);
});
