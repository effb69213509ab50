import { describe, expect, test } from 'vitest';
import { lookUpId } from '../../src/identity/lookup.js';
import { CORWIN, ISOLDE, MIRELA, ODELL, TAVISH, testSite } from './site.js';

const MOVED = { address: '301 Hollis Rd', city: 'Cary', zip: '27511' };

describe.each([{ full: false }, { full: true }])('in a run with full $full', (run) => {
  test('an id survives a new name and address, a late voter file and the loss of its founding row', async () => {
    const site = await testSite();
    const first = await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: TAVISH } });
    const edited = { 1: ODELL, 2: { ...MIRELA, last_name: 'Okonkwell', ...MOVED }, 3: TAVISH };
    expect(await site.publish({ list: edited }, run)).toEqual(first);

    const withVoters = await site.publish({ voters: { v: { ...ODELL, voter_id: 'AA1' } } }, run);
    expect(withVoters).toEqual({ ...first, 'voters:v': first['list:1'] });
    expect((await site.publish({ list: { 3: TAVISH } }, run))['voters:v']).toBe(first['list:1']);
  });

  test('a row that returns gets its id back, and a stranger under its key does not', async () => {
    const site = await testSite();
    const first = await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: TAVISH } });
    const addresses = await site.ids('address');
    const second = await site.publish({ list: { 2: ISOLDE, 3: TAVISH } }, run);
    expect(Object.values(first)).not.toContain(second['list:2']);
    expect(Object.values(addresses)).not.toContain((await site.ids('address'))['list:2']);
    expect(await lookUpId(site.pool, 'person', first['list:2'])).toMatchObject({ status: 'retired' });

    expect(await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: TAVISH } }, run)).toEqual(first);
    expect(await site.ids('address')).toEqual(addresses);
    expect(await lookUpId(site.pool, 'person', first['list:2'])).toMatchObject({ status: 'live' });
  });

  test('where the keys are row numbers that shift, ids follow the people', async () => {
    const site = await testSite();
    const otherMirela = { ...TAVISH, first_name: 'Mirela', birth_date: '' };
    const first = await site.publish({ list: { 1: MIRELA, 2: otherMirela, 3: ODELL } });
    expect(await site.publish({ list: { 1: otherMirela, 2: ODELL } }, run)).toEqual({
      'list:1': first['list:2'],
      'list:2': first['list:3'],
    });
  });

  test("a son who takes over his father's key does not take his id", async () => {
    const site = await testSite();
    const owner = (suffix) => ({ 1: { ...ODELL, birth_date: '', suffix } });
    const first = await site.publish({ parcels: owner('Sr') });
    expect((await site.publish({ parcels: owner('Jr') }, run))['parcels:1']).not.toBe(first['parcels:1']);
  });

  test('in a source with no key, ids and decisions pass to the rows that succeed edited ones', async () => {
    const site = await testSite();
    const keys = Object.keys(await site.publish({ list: [ODELL, MIRELA] }));
    await site.decide('same', ...keys).expect(201);
    const [id] = Object.values(await site.ids());

    const after = await site.publish({ list: [{ ...ODELL, note: 'called' }, { ...MIRELA, ...MOVED }, TAVISH] }, run);
    expect(Object.keys(after).filter((key) => keys.includes(key))).toEqual([]);
    expect(Object.values(after).filter((found) => found === id)).toHaveLength(2);

    await site.load('list', [{ ...ODELL, note: 'called' }, TAVISH]);
    expect(JSON.stringify((await site.run(run)).report)).toMatch(/decision 1 \(same/);
    const { body } = await site.admin.get('/v1/admin/decisions/1');
    expect(body.records.filter((record) => record.lost)).toHaveLength(1);
  });
});

test('the one row that a source with no key loses and gains is an edit, on less evidence than a link needs', async () => {
  const site = await testSite();
  const syllables = ['ba', 'ke', 'lo', 'mi', 'nu', 'ra', 'so', 'te', 'vi', 'zu'];
  const word = (at: number) => `${at}`.padStart(3, '0').replace(/\d/g, (digit) => syllables[digit]);
  const crowd = Array.from({ length: 600 }, (_, at) => ({
    first_name: word(at % 20),
    last_name: word(Math.floor(at / 20) * 31) + 'n',
    state: 'NC',
    zip: `${27006 + at}`,
  }));
  const mover = { first_name: word(3), last_name: 'Quillfeather' };
  await site.publish({ list: [...crowd, { ...mover, state: 'NC', zip: '27601' }] });
  const id = await site.idOf('Quillfeather');
  await site.publish({ list: [...crowd, { ...mover, state: 'TX', zip: '75001' }] });
  expect(await site.idOf('Quillfeather')).toBe(id);
});

test('ids follow the people when a file is renumbered, and an address keeps its id under a new tenant', async () => {
  const site = await testSite();
  const first = await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: ISOLDE } });
  const home = (await site.ids('address'))['list:3'];
  const { address, city, zip } = ISOLDE;
  const second = await site.publish({ list: { 1: MIRELA, 2: ODELL, 4: { ...CORWIN, address, city, zip } } });
  expect([second['list:2'], second['list:1']]).toEqual([first['list:1'], first['list:2']]);
  expect(second['list:4']).not.toBe(first['list:3']);
  expect((await site.ids('address'))['list:4']).toBe(home);
});

test('a second full run writes nothing, and another database gets the same ids from rows in another order', async () => {
  const people = [ODELL, ODELL, MIRELA, TAVISH, { ...TAVISH, phone: '' }, ISOLDE].map((row, id) => ({ id, ...row }));
  const voters = [
    { id: 1, ...ISOLDE, voter_id: 'AA1' },
    { id: 2, ...CORWIN, voter_id: 'AA2' },
  ];
  const [site, other] = [await testSite(), await testSite()];
  const ids = await site.publish({ people, voters });
  expect(new Set(Object.values(ids)).size).toBe(5);
  expect(await other.publish({ voters: voters.toReversed(), people: people.toReversed() })).toEqual(ids);
  expect(await other.ids('address')).toEqual(await site.ids('address'));

  const written = async () =>
    (
      await site.pool.query(
        `select xmin::text from assignment union all select xmin::text from change_batch order by 1`,
      )
    ).rows;
  const before = await written();
  await site.run({ full: true });
  expect(await written()).toEqual(before);
});

test('the older id lives through a chain of merges, and each undo revives the id that was merged away', async () => {
  const site = await testSite();
  await site.publish({ a: { 1: ODELL } });
  await site.publish({ b: { 1: MIRELA, 2: MIRELA } });
  const apart = await site.publish({ c: { 1: TAVISH, 2: TAVISH, 3: TAVISH } });
  const [a, b, c] = [apart['a:1'], apart['b:1'], apart['c:1']];
  const first = await site.decide('same', 'c:1', 'b:1').expect(201);
  await site.decide('same', 'b:2', 'a:1').expect(201);
  expect(new Set(Object.values(await site.ids()))).toEqual(new Set([a]));
  expect(await lookUpId(site.pool, 'person', c.toLowerCase())).toEqual({ status: 'merged', id: a });

  await site.undo(first).expect(200);
  expect(await site.ids()).toEqual({ ...apart, 'b:1': a, 'b:2': a });
  expect(await lookUpId(site.pool, 'person', b)).toEqual({ status: 'merged', id: a });
  await site.undo({ body: { id: first.body.id + 1 } }).expect(200);
  expect(await site.ids()).toEqual(apart);
});

test('a row that is joined later, or left alone by an undo, says so in its match_method', async () => {
  const site = await testSite();
  const others = Object.fromEntries([TAVISH, ISOLDE, CORWIN].map((row, at) => [at + 3, row]));
  await site.publish({ list: { 1: ODELL, 2: MIRELA, ...others } });
  const methodOf = async (key) =>
    (await site.reader.get(`/v1/persons/lookup?source=list&source_pk=${key}`)).body.data[0].match_method;

  await site.undo(await site.decide('same', 'list:2', 'list:3'));
  expect([await methodOf(2), await methodOf(3)]).toEqual(['singleton', 'singleton']);

  await site.load('later', { 1: ODELL });
  expect((await site.run()).report.kinds[0].whole_because).toBeNull();
  expect(await methodOf(1)).toMatch(/^name_and_/);
});
