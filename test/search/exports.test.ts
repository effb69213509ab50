import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { MARTS } from '../../src/db/marts.js';
import { csvCell } from '../../src/ingest/csv-output.js';
import { exportCsv } from '../../src/search/exports/csv.js';
import { count, load, personOf, resident, residents } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { runCli } from '../support/cli.js';
import { tempDirectory } from '../support/files.js';
import { runPipeline } from '../support/runs.js';

const { pool, database, reader, admin } = await testApp();
await load(
  pool,
  'voters',
  residents(0, 4).map((row) => ({ ...row, lat: 43.66, lon: -70.25, suppress: row.id === 3 ? 'Y' : '' })),
);
await load(
  pool,
  'club',
  [1, 3].map((n) => ({ id: `=${n}+1`, ...resident(n) })),
);
await load(
  pool,
  'gifts',
  ['t1', 't2'].map((id) => ({ id, ...resident(2), paid: 25 })),
  { transactions: true },
);
await runPipeline(pool);

const parse = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const download = async (path) =>
  parse((await reader.get(`/v1/exports/${path}`).expect(200).expect('content-type', /csv/)).text);
const idOf = async (key) => (await personOf(pool, 'voters', key)).master_person_id;

test('the graph has each served row, a transaction by its own key, and no formula', async () => {
  const rows = (await download('graph?kind=person')).map((row) => [row.source, row.source_pk, row.resolved_id]);
  expect(rows).toEqual([
    ['voters', '0', await idOf(0)],
    ['voters', '1', await idOf(1)],
    ['voters', '2', await idOf(2)],
    ['club', "'=1+1", await idOf(1)],
    ['gifts', 't1', await idOf(2)],
    ['gifts', 't2', await idOf(2)],
  ]);
});

test("a donor's transactions are listed from the person", async () => {
  const { body } = await reader.get(`/v1/persons/${await idOf(2)}/transactions`).expect(200);
  expect(body.data).toMatchObject([{ transaction_pk: 't1', raw: { paid: '25' } }, { transaction_pk: 't2' }]);
});

test("the golden table has the mart's columns, with lists as JSON and negative numbers as numbers", async () => {
  const people = await download('golden');
  expect(Object.keys(people[0])).toEqual(MARTS.person.columns);
  expect(people.map((row) => JSON.parse(row.sources).join()).sort()).toEqual(['club,voters', 'gifts,voters', 'voters']);
  expect((await download('golden?kind=address')).map((row) => row.lon)).toEqual(['-70.25', '-70.25', '-70.25']);
});

test('links have each served pair once', async () => {
  const links = await download('links');
  expect(links.map((link) => [link.source, link.source_pk, link.match_source])).toEqual([
    ['voters', '1', 'club'],
    ['voters', '2', 'gifts'],
  ]);
  expect(Number(links[0].score)).toBeGreaterThan(0.9);
});

test('the command writes what the route streams', async () => {
  const out = join(tempDirectory(), 'graph.csv');
  expect(await runCli(['export', 'graph', '--kind', 'address', '--out', out], { database })).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect(parse(readFileSync(out, 'utf8'))).toEqual(await download('graph?kind=address'));
});

test('a table is written and refilled under its views, but no other table is ever replaced', async () => {
  expect((await runCli(['export', 'graph', '--table', 'crm_ids'], { database })).code).toBe(0);
  await pool.query('create view crm_view as select * from crm_ids');
  const toTable = (table) => admin.post('/v1/admin/exports').send({ export: 'graph', table });
  await toTable('crm_ids').expect(200, { table: 'crm_ids', rows: 6 });
  expect(await count(pool, "crm_view where source_pk = '=1+1'")).toBe(1);
  for (const table of ['mdm_person', 'public.assignment', 'crm_view']) await toTable(table).expect(409);
  for (const table of ['a; drop table run', 'nowhere.ids', 'pg_catalog.ids']) await toTable(table).expect(400);
});

test('an export that is abandoned gives its connection back', async () => {
  const csv = exportCsv(pool, 'graph', 'person');
  await csv.next();
  expect(pool.totalCount - pool.idleCount).toBe(1);
  await csv.return(undefined);
  expect(pool.totalCount - pool.idleCount).toBe(0);
});

test('text is written as in every other CSV', async () => {
  const texts = ['=1', '+1', '@a', '-', '-a', '-1', '-1.5E-3', '-1-', '\ta', '\ra', 'a,=b', 'a"b', 'a\nb', 'é', ''];
  for (const text of texts) {
    await pool.query('update mdm_person set occupation = $1, voter_id = $2', [text, 'next']);
    expect((await reader.get('/v1/exports/golden').expect(200)).text).toContain(`,${csvCell(text)},next,`);
  }
});
