import { expect, test } from 'vitest';
import { ISOLDE, MIRELA, ODELL, TAVISH, testSite } from '../identity/site.js';

const HIDDEN = { ...ODELL, voter_id: 'ZQ7731', employer: 'Hollis Forge', lat: '35.771234', lon: '-78.641234' };
const HIDDEN_KEYS = ['hidden-voter', 'hidden-donor', 'hidden-later'];
const HOME = { address: ODELL.address, city: ODELL.city, zip: ODELL.zip };
const OF_THE_PERSON = ['Odell', 'Quillfeather', '8324410', '1961-03-14', 'ZQ7731', ...HIDDEN_KEYS];
const OF_THE_ADDRESS = ['Tarn St', '35.7712', '78.6412'];

const product = (lists) => lists.reduce((all, list) => all.flatMap((some) => list.map((one) => [...some, one])), [[]]);

/** Ways to ask after the hidden. A route is asked in each way for which it has the parameters. */
function questions(ids: string[]) {
  const rows = [
    { source: 'voters', source_pk: 'hidden-voter' },
    { source: 'donors', source_pk: 'hidden-donor' },
  ];
  const queries = JSON.stringify({ q0: { query: 'Quillfeather' }, q1: { query: 'Odell Quilfeather' } });
  const extend = JSON.stringify({ ids, properties: [{ id: 'phone' }, { id: 'full_name' }] });
  const bbox = '-79,35,-78,36';
  return {
    paths: { id: ids, z: [0], x: [0], y: [0], domain: ['postbox.net'] },
    queries: [
      ...[{}, { queries }, { extend }, { voter_id: 'ZQ7731' }, { bbox }, { bbox, zoom: 18 }, ...rows],
      ...['Quillfeather', 'Odell', '12 Tarn', 'Hollis Forge'].flatMap((q) => [{ q }, { prefix: q }]),
      { near: '-78.64,35.77', radius_m: 5000 },
      { domain: 'postbox.net' },
      ...rows.map(({ source, source_pk }) => ({
        left_source: source,
        left_source_pk: source_pk,
        right_source: 'voters',
        right_source_pk: '2',
      })),
    ],
    bodies: {
      'application/json': [{ records: [{ ...HIDDEN, first_name: 'Odel' }, HOME, { name: 'Hollis Forge' }] }],
      'application/x-www-form-urlencoded': [{ queries }, { extend }],
      'application/octet-stream': [
        `first_name,last_name,birth_date,address,zip\nOdel,Quillfeather,1961-03-14,12 Tarn St,27601\n`,
      ],
    },
  };
}

/** Calls every route of the spec that a read key reaches, and reads every mart. Returns where a secret showed. */
async function leaks(site, secrets: string[], ids: string[]): Promise<string[]> {
  const found = new Set<string>();
  const inspect = (where: string, answer: string, asked = '') => {
    const holds = (text: string, secret: string) => text.toLowerCase().includes(secret.toLowerCase());
    for (const secret of secrets) if (holds(answer, secret) && !holds(asked, secret)) found.add(`${where}: ${secret}`);
  };
  const { paths, queries, bodies } = questions(ids);
  const { body: spec } = await site.reader.get('/openapi.json').expect(200);
  for (const [path, methods] of Object.entries<any>(spec.paths)) {
    for (const [method, { parameters = [], requestBody }] of Object.entries<any>(
      path.includes('/admin/') ? {} : methods,
    )) {
      const inPath = parameters.filter((parameter) => parameter.in === 'path');
      const urls = product(inPath.map(({ name, schema }) => schema.enum ?? paths[name])).map((values) =>
        inPath.reduce((url, { name }, at) => url.replace(`{${name}}`, values[at]), path),
      );
      const asked = queries.filter((query) =>
        Object.keys(query).every((key) => parameters.some(({ name }) => name === key)),
      );
      const kinds = parameters.find(({ name }) => name === 'kind')?.schema.enum ?? [undefined];
      const sent = requestBody
        ? Object.keys(requestBody.content).flatMap((type) => (bodies[type] ?? []).map((body) => [type, body]))
        : [[]];
      const statuses = new Set<number>();
      for (const [url, query, kind, [type, body]] of product([urls, asked, kinds, sent])) {
        const request = site.reader[method](url)
          .query({ ...query, kind })
          .responseType('blob');
        const response = await (type ? request.type(type).send(body) : request);
        statuses.add(response.status);
        inspect(path, `${response.body} ${response.headers.location}`, JSON.stringify([url, query, body]));
      }
      expect(
        [...statuses].filter((status) => status !== 400),
        `no valid request for ${method} ${path}`,
      ).not.toEqual([]);
      expect(
        [...statuses].filter((status) => status === 429 || status === 500),
        path,
      ).toEqual([]);
    }
  }
  const marts = await site.pool.query(
    `select table_name from information_schema.tables where table_name like 'mdm\\_%'`,
  );
  for (const { table_name } of marts.rows)
    inspect(table_name, JSON.stringify((await site.pool.query(`select * from ${table_name}`)).rows));
  return [...found];
}

async function published() {
  const site = await testSite();
  const ids = await site.publish({
    voters: { 'hidden-voter': HIDDEN, 2: { ...MIRELA, employer: 'Hollis Forge' } },
    donors: { 'hidden-donor': { ...ODELL, employer: 'Hollis Forge' }, 2: TAVISH },
  });
  const { rows } = await site.pool.query('select distinct entity_id from assignment');
  const addresses = await site.ids('address');
  return {
    site,
    id: ids['voters:hidden-voter'],
    address: addresses['voters:hidden-voter'],
    all: rows.map((row) => row.entity_id),
  };
}

test('a suppressed person and their address are absent from every route, export and mart, also after a reload', async () => {
  const { site, id, address, all } = await published();
  const secrets = [id, address, ...OF_THE_PERSON, ...OF_THE_ADDRESS];
  const shown = (await leaks(site, secrets, all)).map((leak) => leak.split(':')[0]);
  expect(shown).toEqual(
    expect.arrayContaining([
      '/v1/persons/search',
      '/v1/persons/match',
      '/v1/changes',
      '/v1/exports/{name}',
      'mdm_person',
      'mdm_address',
    ]),
  );

  await site.act(id, 'suppress').expect(201);
  expect(await leaks(site, secrets, all)).toEqual([]);
  await site.reader.get(`/v1/persons/${id}`).expect(404);
  expect((await site.changes(undefined, site.admin)).events).toContain(`suppressed ${id}`);

  await site.publish({ later: { 'hidden-later': ODELL } });
  await site.publish(
    { voters: { 'hidden-voter': { ...HIDDEN, occupation: 'Smith' }, 2: MIRELA }, donors: { 2: TAVISH } },
    { full: true },
  );
  expect(await leaks(site, secrets, all)).toEqual([]);

  // The one row left is none of those that the steward saw.
  expect(await site.publish({ voters: { 2: MIRELA } })).not.toHaveProperty('later:hidden-later');
  await site.act(id, 'unsuppress').expect(200);
  expect((await site.ids())['later:hidden-later']).toBe(id);
  expect((await site.ids('address'))['later:hidden-later']).toBe(address);
  await site.act(id, 'unsuppress').expect(409);
});

test("a source's mark hides the whole person, and their former address does not name them to a housemate", async () => {
  const { site, id, all } = await published();
  await site.publish({ list: { 1: { ...ISOLDE, ...HOME } } });
  await site.publish({ voters: { 'hidden-voter': { ...HIDDEN, address: '5 Alder Way', suppress: 'Y' }, 2: MIRELA } });
  expect(await leaks(site, [id, ...OF_THE_PERSON, 'Alder Way'], all)).toEqual([]);
  expect(await site.ids('address')).toHaveProperty('list:1');
  await site.act(id, 'unsuppress').expect(409);
});

test('a suppressed address is absent though its people are served, also when only new rows have it', async () => {
  const { site, id, address, all } = await published();
  await site.act(address, 'suppress').expect(201);
  expect(await leaks(site, [address, ...OF_THE_ADDRESS], all)).toEqual([]);
  await site.reader.get(`/v1/persons/${id}`).expect(200);

  await site.publish({ voters: { 2: MIRELA }, donors: { 2: TAVISH } });
  await site.publish({ list: { 1: { ...ISOLDE, ...HOME } } });
  expect(await site.ids('address')).not.toHaveProperty('list:1');
  expect(await site.ids()).toHaveProperty('list:1');
});

test.each([{ full: false }, { full: true }])(
  'a suppressed person who lost every row stays hidden when another list brings them back, with full $full',
  async (run) => {
    const { site, id } = await published();
    await site.act(id, 'suppress').expect(201);
    await site.publish({ voters: { 2: MIRELA }, donors: { 2: TAVISH } });
    const served = await site.publish({ later: { 'hidden-later': ODELL, 2: { ...ISOLDE, ...HOME } } }, run);
    expect(Object.keys(served).sort()).toEqual(['donors:2', 'later:2', 'voters:2']);
    await site.act(id, 'unsuppress').expect(200);
    expect((await site.ids())['later:hidden-later']).toBe(id);
  },
);

test("a run limited to addresses does not serve a suppressed person's new row", async () => {
  const { site, id } = await published();
  await site.act(id, 'suppress').expect(201);
  await site.publish({ later: { 'hidden-later': ODELL, 2: ISOLDE } }, { kind: 'address' });
  expect(Object.keys(await site.ids('address')).sort()).toEqual(['donors:2', 'later:2', 'voters:2']);
});
