import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/ingest/limits.js';
import { liveRecords } from '../ingest/support.js';
import { testApp } from '../support/app.js';
import { runPipeline } from '../support/runs.js';

const { admin, pool, origin, keys, app } = await testApp();
const SOURCES = '/v1/admin/sources';
const FILE = 'id,Donor Name,Zip Code\n1,Ann Lee,05641\n2,Bo Tarn,04101\nTotal\nEnd\n';
const upload = (name, body, query = {}, type = 'text/csv') =>
  admin.post(`${SOURCES}/${name}/loads`).query(query).type(type).send(body);

function startUpload(name, length) {
  const headers = { authorization: `Bearer ${keys.admin}`, 'content-length': length };
  const sending = request(`${origin}${SOURCES}/${name}/loads`, { method: 'POST', headers }).on(
    'error',
    () => undefined,
  );
  sending.write(FILE);
  return sending;
}

test('an upload is loaded, listed with its loads and rejects, changed and removed', async () => {
  const loaded = await upload('donors', gzipSync(FILE), { config: '{"trust":0.9}' }, 'application/gzip').expect(200);
  expect(loaded.body).toMatchObject({ added: 2, rejected: 2, mapping: { columns: { zip: ['Zip Code'] } } });
  await upload('donors', `${FILE}3,Cy Alder,\n`).expect(409);
  await upload('donors', `${FILE}3,Cy Alder,\n`, { mode: 'append' }).expect(200);

  expect((await admin.get(SOURCES)).body.data).toMatchObject([{ name: 'donors', records: 3, trust: 0.9 }]);
  expect((await admin.get(`${SOURCES}/donors/loads`)).body.data).toMatchObject([
    { added: 1, importer: 'test-admin' },
    { added: 2 },
  ]);
  const page = await admin.get(`${SOURCES}/donors/rejects?limit=1`);
  const next = await admin.get(`${SOURCES}/donors/rejects`).query({ cursor: page.body.next_cursor });
  expect([...page.body.data, ...next.body.data].map((reject) => reject.text)).toEqual(['Total', 'End']);

  const changed = await admin.patch(`${SOURCES}/donors`).send({ trust: null, match_target: true }).expect(200);
  expect(changed.body).toMatchObject({ trust: 0.8, match_target: true });
  await admin.delete(`${SOURCES}/donors`).expect(200, { retired: 3 });
  await admin.get(`${SOURCES}/donors`).expect(404);
});

test.each(['application/json', 'application/x-www-form-urlencoded', 'text/plain'])(
  'a body sent as %s is the file',
  async (type) => {
    const { body } = await upload('typed', '{"name":"Ann Lee"}\n{"name":"Bo Tarn"}\n', { dry_run: true }, type).expect(
      200,
    );
    expect(body.rows).toBe(2);
  },
);

test('a form, an empty body and a bad config are refused with the cause', async () => {
  const form = await admin.post(`${SOURCES}/bad/loads`).attach('file', Buffer.from(FILE), 'a.csv').expect(400);
  expect(form.body.detail).toMatch(/--data-binary/);
  expect((await admin.post(`${SOURCES}/bad/loads`).expect(400)).body.detail).toMatch(/is empty/);
  expect((await upload('bad', FILE, { config: '{"trsut":1}' }).expect(400)).body.detail).toMatch(/"trsut"/);
  await upload('bad', FILE, { config: '{"constants":{"city":"\\u0000"}}' }).expect(400);
});

test('an upload past the limit is refused before it is sent', async () => {
  const sending = startUpload('huge', LIMITS.uploadBytes + 1);
  const [response] = await once(sending, 'response');
  sending.destroy();
  expect(response.statusCode).toBe(413);
});

test('a dropped upload leaves nothing behind', async () => {
  const arrived = once(app.server, 'request');
  const sending = startUpload('dropped', 10_000);
  const [incoming] = await arrived;
  await expect.poll(() => incoming.readableDidRead).toBe(true);
  sending.destroy();
  await expect.poll(() => incoming.destroyed).toBe(true);
  await admin.get(`${SOURCES}/dropped`).expect(404);
  expect((await upload('dropped', FILE).expect(200)).body).toMatchObject({ status: 'loaded', added: 2 });
});

test('a preview shows the start of a file, also when its mapping falls short', async () => {
  const preview = (body) =>
    admin.post(`${SOURCES}/new/preview?partial=true`).type('application/octet-stream').send(body).expect(200);
  const cut = await preview(gzipSync('id,name\n1,Ann Lee\n2,Bo Ta').subarray(0, -8));
  expect(cut.body).toMatchObject({ exists: false, rows: [['1', 'Ann Lee']], problem: null, mapping: { key: 'id' } });
  const unknown = await preview(Buffer.from('wer,wo\nAnn Lee,Avon\n'));
  expect(unknown.body).toMatchObject({ header: ['wer', 'wo'], problem: expect.stringContaining('"columns"') });
});

test('records are written one at a time, by column or by field, and deleted', async () => {
  await upload('crm', FILE).expect(200);
  const put = (key, values) => admin.put(`${SOURCES}/crm/records/${encodeURIComponent(key)}`).send(values);
  expect((await put('1', { full_name: 'Ann Lee', zip: '05641' })).body.result).toBe('unchanged');
  expect((await put('1', { 'Donor Name': 'Ann Alder', phone: '8025550190' })).body.result).toBe('updated');
  expect((await put('ocd/9', { full_name: 'Cy Verrick' })).body).toMatchObject({ result: 'added', source_pk: 'ocd/9' });
  await put('2', { id: 3, full_name: 'Bo Tarn' }).expect(400);
  await admin.delete(`${SOURCES}/crm/records/2`).expect(200);
  await admin.delete(`${SOURCES}/crm/records/2`).expect(404);

  expect((await liveRecords(pool, 'crm')).map(({ cells }) => cells[1])).toEqual(['Ann Alder', 'Cy Verrick']);
  const history = await admin.get(`${SOURCES}/crm/records/1?history=true`);
  expect(history.body.data.map(({ raw }) => raw['Donor Name'])).toEqual(['Ann Alder', 'Ann Lee']);
});

test('a first record makes a source for manual entry', async () => {
  const { body } = await admin.post(`${SOURCES}/walk-ins/records`).send({ full_name: 'Ann Lee', shoe: 9 }).expect(200);
  expect(body).toMatchObject({ result: 'added', unmapped: ['shoe'] });
  expect((await admin.get(`${SOURCES}/walk-ins`)).body).toMatchObject({ preset: 'manual', kind: 'person', records: 1 });
});

test('the same FEC candidate id in two files is one person, and a verified row outlives its snapshot', async () => {
  const candidate = (id, name, place) => `${id}|${name}|IND|2024|VT|H|00|C|C||||${place}\n`;
  const other = candidate('H0VT00025', 'PARNWICK, KEVIN', 'BARRE|VT|05641');
  await upload('cn20', candidate('H0VT00017', 'OKONKWELL, ILSE', 'BARRE|VT|05641') + other).expect(200);
  await upload('cn24', candidate('H0VT00017', 'THACKERBY, ILSE', 'TYLER|TX|75701')).expect(200);
  await runPipeline(pool);
  const { rows } = await pool.query(
    `select distinct master_person_id as id from mdm_person_source_link where source_pk = 'H0VT00017'`,
  );
  expect(rows).toHaveLength(1);

  await admin.post(`/v1/admin/entities/${rows[0].id}/verify`).send({}).expect(201);
  expect((await upload('cn20', other, { mode: 'replace' })).body).toMatchObject({ retired: 0, kept_verified: 1 });
});
