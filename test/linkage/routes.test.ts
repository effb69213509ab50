import { expect, test } from 'vitest';
import { importFiles } from '../../src/ingest/load/import.js';
import { testApp } from '../support/app.js';
import { runCli } from '../support/cli.js';
import { tempFile } from '../support/files.js';
import { runPipeline } from '../support/runs.js';

const list = tempFile(
  'list.csv',
  `id,name,address,zip
1,Robert Parnwick,640 Fennick Ave,04101
2,Bob Parnwick,640 Fennick Avenue,04101
3,Odell Quillfeather Jr,12 Tarn St,04736
4,Odell Quillfeather Sr,12 Tarn St,04736
5,Mirela Vanterpole,7 Larkmoor Dr,04101
6,Mirela Vanterpole,7 Larkmoor Dr,04101
`,
);
const { admin, reader, pool } = await testApp();
await importFiles(pool, [list], { importer: 'test' });
await runPipeline(pool, {});

const explain = (left, right) =>
  reader.get(`/v1/persons/explain?left_source=list&left_source_pk=${left}&right_source=list&right_source_pk=${right}`);

test('an explanation adds up, and names the evidence or the rule', async () => {
  const { body } = await explain(1, 2).expect(200);
  expect(body).toMatchObject({ joined: true, reason: 'direct', match_type: 'name_and_address' });
  expect(body.fields[0]).toMatchObject({ field: 'given_name', level: 'nickname' });
  expect(body.fields.reduce((total, { weight }) => total + weight, body.prior)).toBeCloseTo(body.weight, 1);
  expect((await explain(3, 4)).body).toMatchObject({ joined: false, reason: 'rule', stopped_by: 'suffix' });
  await explain(1, 99).expect(404);
});

test("a steward's decision is the reason, and a suppressed record is not found", async () => {
  const records = [5, 6].map((source_pk) => ({ source: 'list', source_pk }));
  await admin.post('/v1/admin/decisions').send({ kind: 'person', verdict: 'different', records });
  const { body } = await explain(5, 6);
  expect(body).toMatchObject({ joined: false, reason: 'steward_different' });
  await admin.post(`/v1/admin/entities/${body.right.id}/suppress`).send({});
  await explain(5, 6).expect(404);
});

test('the model can be read, pinned and unpinned', async () => {
  const read = async () => (await admin.get('/v1/admin/models/person').expect(200)).body;
  const parameters = { ...(await read()).parameters, duplicates_per_record: 0.77 };
  await admin.put('/v1/admin/models/organization/pin').send({ parameters }).expect(400);
  await admin.put('/v1/admin/models/person/pin').send({ parameters }).expect(200);
  await runPipeline(pool, { full: true });
  expect(await read()).toMatchObject({ pinned: true, parameters });
  await admin.delete('/v1/admin/models/person/pin').expect(200);
  expect((await read()).pinned).toBe(false);
});

test('evaluate counts pairs at each threshold', async () => {
  const truth = tempFile(
    'truth.csv',
    `source,source_pk,entity\n${[...'aabbcd'].map((id, at) => `list,${at + 1},${id}\n`).join('')}`,
  );
  const { stdout, stderr } = await runCli(['evaluate', list, '--truth', truth, '--json']);
  expect(JSON.parse(stdout), stderr).toContainEqual(
    expect.objectContaining({ threshold: 0.7, precision: 0.5, recall: 0.5 }),
  );
});
