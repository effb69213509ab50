import { expect, test } from 'vitest';
import { CROWD } from '../../src/search/names/many-words.js';
import { NameSearch } from '../../src/search/names/name-search.js';
import { load } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';

const { pool, reader } = await testApp();
const GIVEN = ['Robert', 'Bob', 'Roberta', 'Robret', 'Mirela'];
const endings = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `Tarn${letter}oor`);
const people = (from, to) =>
  Array.from({ length: to - from }, (_, at) => from + at).map((id) => ({
    id,
    first_name: GIVEN[id % 5],
    last_name: id % 3 ? 'Tarn' : endings[id % 26],
    state: id % 2 ? 'ME' : 'VT',
  }));
await load(pool, 'roll', people(0, 300), { one_row_per_entity: true });
await runPipeline(pool);

async function allPages(query, between = async () => {}) {
  const ids = [];
  for (let cursor; cursor !== null; await between()) {
    const { body } = await reader
      .get('/v1/persons/search')
      .query({ ...query, cursor })
      .expect(200);
    ids.push(...body.data.map((hit) => hit.id));
    cursor = body.next_cursor;
  }
  return ids;
}
const idsWhere = async (condition) =>
  (await pool.query(`select master_person_id as id from mdm_person where ${condition}`)).rows
    .map((row) => row.id)
    .sort();

test.each([
  [{ q: 'tarn' }, 'true'],
  [{ q: 'senator tarn' }, 'true'],
  [{ q: 'ta', state: 'VT' }, "state = 'VT'"],
  [{ q: 'robert tarn' }, "given_name <> 'Mirela'"],
  [{ q: 'm tarn', state: 'ME' }, "given_name = 'Mirela' and state = 'ME'"],
])('pages of %o have no gaps or repeats, whatever their size', async (query, condition) => {
  const ids = await allPages({ ...query, limit: 17 });
  expect(await allPages({ ...query, limit: 100 })).toEqual(ids);
  expect(ids.sort()).toEqual(await idsWhere(condition));
});

test('a title before one word gives the hits of that word, in their order', async () => {
  expect(await allPages({ q: 'dr robert', limit: 23 })).toEqual(await allPages({ q: 'robert', limit: 100 }));
});

test('thinning the namesakes of a very common name in the database changes no page', async () => {
  async function pages(search) {
    const found = [];
    for (let page; !page || page.next; found.push(page)) {
      page = await search.search('person', { q: 'robert tarn', limit: 7, cursor: page?.next });
    }
    return found;
  }
  const usual = await pages(new NameSearch(pool));
  await pool.query(`update name_word set entities = entities + ${CROWD} where word in ('robert', 'tarn')`);
  const thinned = await pages(new NameSearch(pool));
  await pool.query(`update name_word set entities = entities - ${CROWD} where word in ('robert', 'tarn')`);
  expect(thinned).toEqual(usual);
});

test('a publish between two pages loses and repeats nobody who was there before', async () => {
  const before = await idsWhere('true');
  let published = false;
  const ids = await allPages({ q: 'tarn', limit: 60 }, async () => {
    if (published) return;
    published = true;
    await load(pool, 'roll', people(300, 600), { mode: 'append' });
    await runPipeline(pool);
  });
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining(before));
});

test('every process corrects typos of a new word, and drops a name that is gone, as soon as it is published', async () => {
  const processes = [new NameSearch(pool), new NameSearch(pool)];
  const found = (q) =>
    Promise.all(
      processes.map(async (each) => (await each.search('person', { q, limit: 5 })).hits.map((hit) => hit.score)),
    );
  expect(await found('vrerick')).toEqual([[], []]);
  await load(pool, 'guests', [{ id: 1, full_name: 'Isolde Verrick' }]);
  await runPipeline(pool);
  expect(await found('vrerick')).toEqual([[0.69], [0.69]]);
  await load(pool, 'guests', [{ id: 2, full_name: 'Corwin Fennick' }], { mode: 'replace' });
  await runPipeline(pool);
  expect(await found('verrick')).toEqual([[], []]);
});

test('after additions and removals, the index holds just the names of the mart', async () => {
  await load(pool, 'roll', people(40, 600), { mode: 'replace' });
  expect((await runPipeline(pool)).status).toBe('succeeded');
  const rowsOf = async (sql) => (await pool.query(sql)).rows;
  expect(
    await rowsOf('select entity_id as id, count(*)::int as keys from person_name_key group by 1 order by 1'),
  ).toEqual(await rowsOf('select master_person_id as id, 2 as keys from mdm_person order by 1'));
  expect(
    await rowsOf("select word, entities from name_word where kind = 'person' and entities <> 0 order by 1"),
  ).toEqual(
    await rowsOf(
      `select word collate "C", count(*)::int as entities from mdm_person, unnest(string_to_array(name_norm, ' ')) word group by 1 order by 1`,
    ),
  );
});
