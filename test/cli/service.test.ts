import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import supertest from 'supertest';
import { expect, test } from 'vitest';
import { loadDemo } from '../../src/demo/load.js';
import { packagePath } from '../../src/package.js';
import { changeSettings } from '../../src/pipeline/settings.js';
import { runCli } from '../support/cli.js';
import { testDatabase } from '../support/database.js';
import { tempDirectory, tempFile } from '../support/files.js';
import { gate, loadedDatabase, served, SMALL_DEMO } from '../support/jobs.js';
import { startServerProcess } from '../support/processes.js';

const linkKey = (text: string) => /#key=(\S+)/.exec(text)![1];
const clientOf = (origin: string, key: string) => supertest.agent(origin).auth(key, { type: 'bearer' });

test('the first start shows an admin key once; every start prints a link that signs in', async () => {
  const database = await testDatabase();
  const first = await startServerProcess(['--no-worker'], { database });
  const adminKey = /Admin key +(\S+)/.exec(first.output.stderr)![1];
  expect(first.output.stderr).toContain('namesake import');

  const second = await startServerProcess(['--no-worker'], { database });
  expect(second.output.stderr).not.toContain(adminKey);
  for (const key of [adminKey, linkKey(second.output.stderr)])
    await clientOf(second.origin, key).get('/v1/admin/runs').expect(200);
  expect(await runCli(['serve'], { database, env: { PORT: new URL(first.origin).port } })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^namesake: Port \d+ is in use.*\n$/),
  });
});

test('SIGTERM lets a request in hand finish, and the log has request ids but no key or name', async () => {
  const database = await testDatabase();
  const server = await startServerProcess([], { database, env: { NAMESAKE_ADMIN_KEY: 'very-secret' } });
  const api = clientOf(server.origin, 'very-secret');
  const { headers } = await api.get('/v1/persons/search?q=Zebulon').expect(200);
  await api.get('/v1/Zebulon').expect(404);
  const writing = await gate(database, 'before insert on run_schedule', '%');
  const slow = api
    .put('/v1/admin/schedule')
    .send({ cron: '0 3 * * *' })
    .then(({ status }) => status);
  await writing.reached();
  const exit = server.signal('SIGTERM');
  await expect.poll(() => server.output.stdout).toContain('draining');
  await writing.open();
  expect(await slow).toBe(200);
  const { code, stdout, stderr } = await exit;
  expect(code).toBe(0);
  expect(stdout).toContain(`"request_id":"${headers['x-request-id']}"`);
  expect(stdout + stderr).not.toMatch(/Zebulon|very-secret|nsk_/);
});

test("the demo serves every kind, and the client's example finds a person in it", async () => {
  const database = await testDatabase();
  const { origin, output } = await startServerProcess(['--demo'], { database });
  const count = async (table: string) =>
    (await database.pool.query(`select count(*)::int from ${table}`)).rows[0].count;
  expect(Math.round((await count('bronze_record')) / 5000) * 5000).toBe(20_000);
  for (const kind of ['person', 'address', 'organization', 'jurisdiction', 'bill', 'meeting']) {
    expect(await count(`mdm_${kind}`), kind).toBeGreaterThan(5);
  }
  const env = { NAMESAKE_URL: origin, NAMESAKE_KEY: linkKey(output.stderr) };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [packagePath('examples/search.mjs'), 'Bob Bramblewick'],
    { env },
  );
  expect(stdout).toMatch(/^Robert .*Bramblewick.*\n( {2}demo-\w+ \d+\n)+$/);
});

test('the demo is not mixed into real data', async () => {
  const database = await testDatabase();
  await runCli(['import', tempFile('real.csv', 'full_name\nAda Fable\n')], { database });
  await expect(loadDemo(database.pool, SMALL_DEMO)).rejects.toThrow('mix fiction');
});

test('`run` prints its report, publishes nothing when dry, and exits 3 while held', async () => {
  const database = await loadedDatabase();
  const { pool } = database;
  expect(await runCli(['run', '--dry-run'], { database })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/demo-voters[^]*person +all/),
  });
  expect(await served(pool)).toEqual([]);
  expect(JSON.parse((await runCli(['run', '--json'], { database })).stdout)).toMatchObject({
    id: 2,
    status: 'succeeded',
  });

  await loadDemo(
    pool,
    SMALL_DEMO.map((source) => ({ ...source, rows: source.rows.slice(0, 5) })),
  );
  await changeSettings(pool, { hold_retired_share: 0.01 }, 'test');
  expect(await runCli(['run'], { database })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('runs approve 3'),
  });
  expect(await runCli(['runs', 'approve', '3'], { database })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('succeeded'),
  });
});

test.for([
  [{ PORT: 'eighty' }, 'PORT is not valid'],
  [{ DATABASE_URL: 'mysql://localhost/x' }, 'DATABASE_URL is not valid'],
  [{ DATABASE_URL: `postgresql://localhost/x?host=${tempDirectory()}` }, 'Cannot connect to PostgreSQL'],
] as const)('a bad setting is one line that names it: %o', async ([env, cause]) => {
  expect(await runCli(['run'], { env })).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`^namesake: ${cause}.*\\n$`)),
  });
});
