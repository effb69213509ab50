import { describe, expect, test } from 'vitest';
import { load } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';

const { pool, reader, admin } = await testApp();

const NAMES = [
  ...[
    'William Thackerby',
    'Bill Thackerby',
    'Bill Thackerbee',
    'Bill Thackerbie',
    'Bill Thackerbyson',
    'Bill Thackerly',
  ],
  ...['José Núñez-Ferrera', 'Ana María de la Cruz Verrick', 'Li Wu', "Ke'ala O'Dunmere", 'Odell Quillfeather Jr'],
  ...['Odell Quillfeather Sr', 'Mirela Jane Vanterpole', 'Jane Vanterpole', 'Tavish Q Brindlewood', 'Ilse McFennick'],
  ...['Christopher Larkmoor', 'Corwin Hollis', 'Hollis Corwin', 'Анна Каренина'],
];
const person = (full_name, at) => ({ id: at + 1, full_name, city: 'Portland', state: 'ME', zip: '04101' });
await load(pool, 'roll', NAMES.map(person), { one_row_per_entity: true, trust: 1, name_order: 'given-first' });
await load(pool, 'club', [{ id: 1, full_name: 'Marisette Parnwick', city: 'St. Louis', state: 'MO', zip: '63101' }]);
await load(pool, 'alumni', [{ id: 1, full_name: 'Marisette Okonkwell', city: 'Austin', state: 'TX', zip: '78701' }], {
  trust: 0.9,
});
await load(pool, 'fair', [{ id: 1, full_name: 'Marisette Parnwick', city: 'Reno', state: 'NV', zip: '89501' }], {
  trust: 1,
});
await load(pool, 'rumours', [{ id: 1, full_name: 'Zebulon Tarnwhistle', state: 'VT' }], { trust: 0.3 });
await runPipeline(pool);
const same = ['club', 'alumni'].map((source) => ({ source, source_pk: '1' }));
await admin.post('/v1/admin/decisions').send({ kind: 'person', verdict: 'same', records: same }).expect(201);

const hits = async (q, more = {}) =>
  (
    await reader
      .get('/v1/persons/search')
      .query({ q, ...more })
      .expect(200)
  ).body.data;
const names = async (q, more = {}) => (await hits(q, more)).map((hit) => hit.full_name);

test.each([
  ['any word order', 'larkmoor, christopher', 'Christopher Larkmoor'],
  ['a typo in each word', 'christpher lrakmoor', 'Christopher Larkmoor'],
  ['two typos in a word', 'christopher larcmore', 'Christopher Larkmoor'],
  ['a word too misspelt to correct', 'mirela jane fanterpohl', 'Mirela Jane Vanterpole'],
  ['a name too misspelt to correct', 'krisstofer larkmoor', 'Christopher Larkmoor'],
  ['a nickname', 'chris larkmoor', 'Christopher Larkmoor'],
  ['two halves', 'christ lark', 'Christopher Larkmoor'],
  ['a half-typed last word', 'christopher l', 'Christopher Larkmoor'],
  ['an initial', 'C. Larkmoor', 'Christopher Larkmoor'],
  ['initials', 'M J Vanterpole', 'Mirela Jane Vanterpole'],
  ['a middle initial that the name lacks', 'Christopher X Larkmoor', 'Christopher Larkmoor'],
  ['a middle name that the name lacks', 'Christopher Xavier Larkmoor', 'Christopher Larkmoor'],
  ['a middle name that is stored as an initial', 'Tavish Quincy Brindlewood', 'Tavish Q Brindlewood'],
  ['a title', 'Senator Larkmoor', 'Christopher Larkmoor'],
  ['no accents', 'jose nunez', 'José Núñez-Ferrera'],
  ['accents that the name lacks', 'Lí Wú', 'Li Wu'],
  ['two letters', 'wu', 'Li Wu'],
  ['two letters of a longer word', 'br', 'Tavish Q Brindlewood'],
  ['one misspelt word', 'larkmor', 'Christopher Larkmoor'],
  ['two words of a long name', 'verrick ana', 'Ana María de la Cruz Verrick'],
  ['a typo in a long name', 'ana cruz verick', 'Ana María de la Cruz Verrick'],
  ['no apostrophes', 'keala odunmere', "Ke'ala O'Dunmere"],
  ['a space too many', 'ilse mc fennick', 'Ilse McFennick'],
  ['a space too few', 'christopherlarkmoor', 'Christopher Larkmoor'],
  ['a suffix', 'Odell Quillfeather, Sr.', 'Odell Quillfeather Sr'],
  ['a suffix and one word', 'quillfeather jr', 'Odell Quillfeather Jr'],
  ['another script', 'каренина ана', 'Анна Каренина'],
])('finds a person from %s', async (_, q, name) => {
  expect((await names(q))[0]).toBe(name);
});

describe('ranking', () => {
  test('exact beats nickname beats unfinished beats typo', async () => {
    const found = await hits('bill thackerby');
    expect(found.map((hit) => hit.full_name)).toEqual([
      'Bill Thackerby',
      'William Thackerby',
      'Bill Thackerbyson',
      'Bill Thackerly',
    ]);
    expect(found[0].score).toBe(1);
    expect(found.map((hit) => hit.score)).toEqual([...new Set(found.map((hit) => hit.score))].sort().reverse());
  });

  test('the typed word order comes first, and a comma turns it round', async () => {
    expect(await names('corwin hollis')).toEqual(['Corwin Hollis', 'Hollis Corwin']);
    expect(await names('corwin, hollis')).toEqual(['Hollis Corwin', 'Corwin Hollis']);
  });

  test('a given name beats a middle name', async () => {
    for (const q of ['jane vanterpole', 'jane'])
      expect(await names(q)).toEqual(['Jane Vanterpole', 'Mirela Jane Vanterpole']);
  });

  test('a name without a middle name beats one with another initial', async () => {
    const [plain, contradicted] = [await hits('christopher x larkmoor'), await hits('tavish x brindlewood')];
    expect(plain[0].score).toBeGreaterThan(contradicted[0].score);
  });

  test('among equals, more sources come first', async () => {
    for (const q of ['marisette parnwick', 'parnwick'])
      expect((await hits(q)).map((hit) => hit.source_count)).toEqual([2, 1]);
  });
});

test('a person comes once, under the golden name, with the name that matched', async () => {
  expect(await hits('marisette')).toHaveLength(2);
  expect((await hits('marisette parnwik'))[0]).toMatchObject({
    full_name: 'Marisette Okonkwell',
    matched_name: 'Marisette Parnwick',
    sources: ['alumni', 'club'],
    confidence: 0.9,
    trust_tier: 'high',
    verified_at: null,
  });
});

test.each([
  [{ state: 'TX' }, 'Marisette Okonkwell'],
  [{ state: 'missouri' }, 'Marisette Okonkwell'],
  [{ city: 'saint louis' }, 'Marisette Okonkwell'],
  [{ zip: '63101-1234' }, 'Marisette Okonkwell'],
  [{ source: 'fair' }, 'Marisette Parnwick'],
  [{ min_trust: 0.95, state: '' }, 'Marisette Parnwick'],
  [{ state: 'ME' }, undefined],
  [{ source: '%' }, undefined],
])('filters by any record: %o', async (filter, name) => {
  for (const q of ['marisette', 'marisette parnwick']) expect(await names(q, filter)).toEqual(name ? [name] : []);
});

test('trust below 0.5 is hidden unless it is asked for', async () => {
  for (const q of ['tarnwhistle', 'zebulon tarnwhistle', 'zebulon tarnwizzel']) {
    expect(await names(q)).toEqual([]);
    expect(await hits(q, { min_trust: 0 })).toMatchObject([{ trust_tier: 'unreliable' }]);
  }
});

test('odd text finds nobody, and bad parameters are refused', async () => {
  for (const q of ['%', "'; --", '\\', '{"}', 'zzqx vvkj', 'liwu zzqxvvkjw', '9'.repeat(300)])
    expect(await names(q)).toEqual([]);
  for (const query of [
    {},
    { q: 'a'.repeat(501) },
    { q: 'li', cursor: 'x' },
    { q: 'li', limit: 1e9 },
    { q: 'li', min_trust: 2 },
  ]) {
    await reader.get('/v1/persons/search').query(query).expect(400);
  }
});
