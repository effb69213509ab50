import { request } from 'node:http';
import { expect, test } from 'vitest';
import { loadDemo } from '../../src/demo/load.js';
import { CHUNK_RECORDS } from '../../src/pipeline/records.js';
import { testApp } from '../support/app.js';
import { runCli } from '../support/cli.js';
import { testDatabase } from '../support/database.js';
import { tempFile } from '../support/files.js';
import { endOf, gate, gateStage, loadedDatabase, queueRun, served, SMALL_DEMO, testWorker } from '../support/jobs.js';
import { startProcess, startWorkerProcess } from '../support/processes.js';
import { hasRedis, testRedis } from '../support/redis.js';

const PEOPLE = `id,full_name\n${Array.from({ length: 3000 }, (_, at) => `${at},Ada Fable\n`).join('')}`;
const stored = async (pool) =>
  (
    await pool.query(
      'select (select count(*)::int from load) as loads, (select count(*)::int from bronze_record) as rows',
    )
  ).rows[0];

test('an import that is killed after writing its rows leaves none, and can be done again', async () => {
  const database = await testDatabase();
  const file = tempFile('people.csv', PEOPLE);
  const written = await gate(database, 'after insert on bronze_record', '%');
  const importing = startProcess(['import', file], { database });
  await written.reached();
  await importing.signal('SIGKILL');
  await written.open();
  expect(await stored(database.pool)).toEqual({ loads: 0, rows: 0 });
  expect(await runCli(['import', file], { database })).toMatchObject({ code: 0 });
  expect(await stored(database.pool)).toEqual({ loads: 1, rows: 3000 });
});

test('an upload that its client drops loads nothing, even when it ends at a row', async () => {
  const { origin, keys, pool, admin, anonymous, app } = await testApp();
  const path = '/v1/admin/sources/people/loads';
  const arrived = new Promise((resolve) => app.server.once('request', resolve));
  const upload = request(origin + path, {
    method: 'POST',
    headers: { authorization: `Bearer ${keys.admin}`, 'content-type': 'text/csv' },
  });
  upload.on('error', () => undefined);
  await new Promise((resolve) => upload.write(PEOPLE, resolve));
  await arrived;
  await anonymous.get('/readyz').expect(200);
  upload.destroy();

  const whole = await admin.post(path).type('text/csv').send(`${PEOPLE}last,Bo Fable\n`).expect(200);
  expect(whole.body).toMatchObject({ status: 'loaded' });
  expect(await stored(pool)).toEqual({ loads: 1, rows: 3001 });
});

test('a decision made after a run has resolved is in what that run publishes', async () => {
  const database = await loadedDatabase();
  const { admin, pool } = await testApp({ database });
  await testWorker(database);
  await endOf(pool, await queueRun(pool));
  const records = [
    { source: 'demo-voters', source_pk: '1' },
    { source: 'demo-supporters', source_pk: '30' },
  ];
  const entities = async () => {
    const found = await Promise.all(records.map((record) => admin.get('/v1/persons/lookup').query(record).expect(200)));
    return new Set(found.map(({ body }) => body.data[0].id)).size;
  };
  expect(await entities()).toBe(2);

  const beforePublish = await gate(database, 'before update on run', 'namesake run-%-publish-%');
  const id = await queueRun(pool, { full: true });
  await beforePublish.reached();
  expect((await admin.post('/v1/admin/decisions').send({ kind: 'person', verdict: 'same', records })).ok).toBe(true);
  expect(await entities()).toBe(1);
  await beforePublish.open();
  expect(await endOf(pool, id)).toMatchObject({ status: 'succeeded' });
  expect(await entities()).toBe(1);
});

test.skipIf(!hasRedis)('1, 2 and 4 worker processes share a run and publish the same', async () => {
  const env = { REDIS_URL: (await testRedis()).url, NAMESAKE_THREADS: '1' };
  const results = [];
  for (const count of [1, 2, 4]) {
    const database = await testDatabase();
    const { pool } = database;
    for (const source of SMALL_DEMO) {
      await loadDemo(pool, [source]);
      // A gap in the ids puts each source in a chunk of its own.
      await pool.query("select setval(s, nextval(s) + $1) from pg_get_serial_sequence('bronze_record', 'id') s", [
        CHUNK_RECORDS,
      ]);
    }
    const conform = await gateStage(database, 'conform');
    const workers = await Promise.all(Array.from({ length: count }, () => startWorkerProcess({ database, env })));
    const id = await queueRun(pool);
    await expect.poll(conform.waiting).toHaveLength(count);
    await conform.open();
    expect(await endOf(pool, id)).toMatchObject({ status: 'succeeded' });
    const { rows } = await pool.query("select (plan #>> '{sharing,homes}')::int as homes from run");
    expect(rows).toEqual([{ homes: count === 1 ? null : count }]);
    results.push(await served(pool));
    await Promise.all(workers.map((worker) => worker.signal('SIGTERM')));
  }
  expect(results[0].length).toBeGreaterThan(500);
  expect(results[1]).toEqual(results[0]);
  expect(results[2]).toEqual(results[0]);
});
