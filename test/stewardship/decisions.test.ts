import { expect, test } from 'vitest';
import { CORWIN, ISOLDE, MIRELA, ODELL, record, TAVISH, testSite } from '../identity/site.js';
import { runCli } from '../support/cli.js';

const golden = async ({ pool }, id) =>
  (await pool.query('select * from mdm_person where master_person_id = $1', [id])).rows[0];

test('same and different take effect at once, are logged, and outlive a reload and a full run', async () => {
  const site = await testSite();
  const list = { 1: ODELL, 2: ODELL, 3: MIRELA, 4: TAVISH };
  const before = await site.publish({ list });
  expect(before['list:1']).toBe(before['list:2']);
  const { body } = await site.decide('same', 'list:3', 'list:4').expect(201);
  await site.decide('different', 'list:1', 'list:2').expect(201);
  const after = await site.ids();
  expect(after['list:1']).not.toBe(after['list:2']);
  expect(after['list:3']).toBe(after['list:4']);
  expect(body).toMatchObject({
    action: 'same',
    decided_by: 'test-admin',
    entity_ids: [after['list:3']],
    undone_at: null,
  });

  const edited = Object.entries(list).map(([id, row]) => ({ id, ...row, occupation: 'Farrier' }));
  expect(await site.publish({ list: edited }, { full: true })).toEqual(after);
  const log = await site.admin.get('/v1/admin/decisions').query({ entity_id: after['list:3'] }).expect(200);
  expect(log.body.data).toEqual([body]);
});

test('a decision on rows that no run has seen binds the first run, even if they are replaced before it', async () => {
  const site = await testSite();
  await site.load('list', { 1: ODELL, 2: MIRELA });
  await site.decide('same', 'list:1', 'list:2').expect(201);
  const ids = await site.publish({ list: { 1: ODELL, 2: { ...MIRELA, phone: '' } } });
  expect(ids['list:1']).toBe(ids['list:2']);
});

test('a contradiction is refused by name, also through a chain whose middle row has left', async () => {
  const site = await testSite();
  await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: TAVISH, 4: ISOLDE } });
  await site.decide('same', 'list:1', 'list:2').expect(201);
  const second = await site.decide('same', 'list:2', 'list:3').expect(201);
  await site.decide('different', 'list:3', 'list:4').expect(201);
  const ids = await site.publish({ list: { 1: ODELL, 3: TAVISH, 4: ISOLDE } }, { full: true });
  expect(ids['list:1']).toBe(ids['list:3']);

  const named = async (request) => (await request.expect(409)).body.detail.match(/decision \d+/g).sort();
  expect(await named(site.decide('different', 'list:1', 'list:3'))).toEqual(['decision 1', 'decision 2']);
  expect(await named(site.act(ids['list:4'], 'merge', { ids: [ids['list:1']] }))).toEqual(['decision 3']);
  expect(await named(site.decide('same', 'list:4', 'list:1'))).toEqual(['decision 1', 'decision 2', 'decision 3']);
  expect(await site.ids()).toEqual(ids);

  await site.undo(second).expect(200);
  await site.undo(second).expect(409);
  await site.decide('different', 'list:1', 'list:3').expect(201);
});

test('a merge holds against different voter ids, and its undo restores both entities', async () => {
  const site = await testSite();
  await site.load(
    'voters',
    { 1: { ...ODELL, voter_id: 'A1' }, 2: { ...MIRELA, voter_id: 'A2' } },
    { config: { one_row_per_entity: true } },
  );
  const apart = await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: MIRELA, 4: TAVISH } });
  const merged = await site.act(apart['list:1'], 'merge', { ids: [apart['list:2']] }).expect(201);
  const withLater = await site.publish({ late: { 1: MIRELA } }, { full: true });
  expect(new Set(Object.values(withLater)).size).toBe(2);

  const wider = await site.act(apart['list:4'], 'merge', { ids: [apart['list:2']] }).expect(201);
  expect((await site.undo(merged).expect(409)).body.detail).toContain(`decision ${wider.body.id}`);
  await site.undo(wider).expect(200);
  await site.undo(merged).expect(200);
  expect(await site.ids()).toEqual({ ...apart, 'late:1': apart['list:2'] });
});

test('on a split the larger part keeps the id, and an undo joins the parts again', async () => {
  const site = await testSite();
  const { 'list:1': id } = await site.publish({ list: { 1: ODELL, 2: ODELL, 3: ODELL, 4: MIRELA } });
  const split = await site.act(id, 'split', { records: [record('list:2'), record('list:3')] }).expect(201);
  const parted = await site.ids();
  expect([parted['list:1'] === id, parted['list:2'], parted['list:3']]).toEqual([false, id, id]);
  expect(await site.publish({}, { full: true })).toEqual(parted);
  await site.undo(split).expect(200);
  expect((await site.ids())['list:1']).toBe(id);

  await site.act(id, 'split', { records: ['list:1', 'list:2', 'list:3'].map(record) }).expect(400);
  await site.act(id, 'split', { records: [record('list:4')] }).expect(404);
  await site.act(id, 'merge', { ids: [parted['list:1']] }).expect(409);
  await site.act(id, 'merge', { ids: [(await site.ids('address'))['list:1']] }).expect(400);
  await site.act('K7M2PX', 'verify').expect(404);
  await site.decide('same', 'list:1', 'list:9').expect(404);
  await site.decide('different', 'list:1', 'list:1').expect(400);
});

test('a pin is parsed, outlives the rows that it was made on, and can be undone', async () => {
  const site = await testSite();
  const { 'list:1': id } = await site.publish({ list: { 1: ODELL, 2: { ...ODELL, first_name: 'Odel' }, 3: MIRELA } });
  const pin = (body) => site.act(id, 'pin', body);
  await pin({ field: 'name', record: record('list:2') }).expect(201);
  expect((await golden(site, id)).full_name).toBe('Odel Quillfeather');
  await pin({ field: 'full_name', value: 'Quillfeather, Odell Q., Jr.' }).expect(201);
  await pin({ field: 'email', value: null }).expect(201);
  const address = await pin({ field: 'address', value: '301 Hollis Road, Cary NC 27511' }).expect(201);
  for (const field of ['birth_date', 'phone', 'shoe_size']) await pin({ field, value: 'soon' }).expect(400);
  await pin({ field: 'birth_date', value: '1961-02-31' }).expect(400);
  await pin({ field: 'name', value: null }).expect(400);
  await pin({ field: 'phone' }).expect(400);

  await site.publish({ later: { 1: ODELL } });
  await site.publish({ list: { 3: MIRELA } }, { full: true });
  expect(await golden(site, id)).toMatchObject({ middle_name: 'Q', suffix: 'Jr', email: null, zip5: '27511' });
  await site.undo(address).expect(200);
  expect((await golden(site, id)).zip5).toBe(ODELL.zip);
});

test('a new snapshot keeps the rows of a verified entity', async () => {
  const site = await testSite();
  const { 'list:1': id } = await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: TAVISH } });
  await site.act(id, 'verify', { note: 'Met in person' }).expect(201);
  await site.publish({ list: { 1: { ...ODELL, phone: '' }, 2: MIRELA, 3: TAVISH } });
  expect(Object.keys(await site.publish({ list: { 3: TAVISH } })).sort()).toEqual(['list:1', 'list:3']);
  expect(await golden(site, id)).toMatchObject({ verified_by: 'test-admin', verified_at: expect.any(Date) });
});

test('the queue shows doubtful pairs with evidence until they are answered, and skipped ones last', async () => {
  const site = await testSite();
  const family = ({ first_name, last_name, address, city, state, zip }, key) =>
    ['Jr', 'Sr', ''].map((suffix) => ({ id: key + suffix, first_name, last_name, suffix, address, city, state, zip }));
  await site.publish({ list: [...family(ODELL, 'o'), ...family(CORWIN, 'c')] });
  const queue = async () => (await site.admin.get('/v1/admin/review').query({ kind: 'person' }).expect(200)).body.data;
  const [first, ...others] = await queue();
  expect(first.evidence.fields.length).toBeGreaterThan(0);
  expect(first.records[0].fields.family_name).toBe(first.records[1].fields.family_name);

  await site.admin.post(`/v1/admin/review/${first.id}/skip`).expect(200);
  await site.run({ full: true });
  expect(await queue()).toEqual([...others, { ...first, skips: 1 }]);
  for (const verdict of ['different', 'same']) {
    const answer = await site.admin
      .post('/v1/admin/decisions')
      .send({ ...first, verdict })
      .expect(201);
    expect((await queue()).map((item) => item.id)).not.toContain(first.id);
    await site.undo(answer).expect(200);
    expect((await queue()).map((item) => item.id)).toContain(first.id);
  }
});

test('commands decide, sample and undo', async () => {
  const site = await testSite();
  const apart = await site.publish({ list: { 1: ODELL, 2: MIRELA, 3: TAVISH } });
  const cli = (line: string) => runCli(line.split(' '), site);
  expect(JSON.parse((await cli('decide same list:1 list:2 --note twins')).stdout)).toMatchObject({
    id: 1,
    note: 'twins',
  });
  expect(JSON.parse((await cli('sample')).stdout)).toMatchObject([
    { records: [{ source_pk: '1' }, { source_pk: '2' }] },
  ]);
  expect(await cli('decide different list:2 list:1')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('decision 1'),
  });
  await cli('undo 1');
  expect(await site.ids()).toEqual(apart);
});
