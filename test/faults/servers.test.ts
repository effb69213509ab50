import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import supertest from 'supertest';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stopCluster } from '../../src/db/cluster/cluster.js';
import { findPrograms } from '../../src/db/cluster/programs.js';
import { openDatabase } from '../../src/db/database.js';
import { loadDemo } from '../../src/demo/load.js';
import { runCli } from '../support/cli.js';
import { tempDirectory, tempFile } from '../support/files.js';
import {
  endOf,
  gate,
  gateStage,
  intercept,
  loadedDatabase,
  queueRun,
  served,
  SMALL_DEMO,
  testWorker,
  undisturbed,
  WRITES,
} from '../support/jobs.js';
import { startServerProcess } from '../support/processes.js';
import { hasRedis, testRedis } from '../support/redis.js';

const expected = await undisturbed();
const QUICK = { NAMESAKE_STALL_SECONDS: '2', NAMESAKE_THREADS: '1', NAMESAKE_ADMIN_KEY: 'secret' };

/** A private cluster that a test may abuse. */
async function ownCluster(home = tempDirectory()) {
  const database = await openDatabase({ NAMESAKE_HOME: home });
  onTestFinished(async () => {
    await database.close();
    await stopCluster(home, 'SIGQUIT');
  });
  await loadDemo(database.pool, SMALL_DEMO);
  return { ...database, home };
}

describe.for(['postgresql', 'redis'])('on the %s queue', (backend) => {
  test.skipIf(backend === 'redis' && !hasRedis)(
    'a run resumes after PostgreSQL is restarted, and after it is killed',
    async () => {
      const database = await ownCluster();
      const { pool, home } = database;
      const env = { ...QUICK, ...(backend === 'redis' && { REDIS_URL: (await testRedis()).url }) };
      const { origin } = await startServerProcess([], { database, env });
      const resolve = await gateStage(database, 'resolve');
      const id = await queueRun(pool);
      await resolve.reached();
      await stopCluster(home);
      await expect.poll(() => pool.query('select').then(() => 'up')).toBe('up');
      expect(await endOf(pool, id)).toMatchObject({ status: 'succeeded' });
      expect(await served(pool)).toEqual(expected);

      const training = await gate(database, 'before update on kind_state', 'namesake run-%');
      const second = await queueRun(pool, { full: true });
      await training.reached();
      process.kill(parseInt(readFileSync(join(home, 'postgres/postmaster.pid'), 'utf8')), 'SIGKILL');
      expect(await endOf(pool, second)).toMatchObject({ status: 'succeeded' });
      expect(await served(pool)).toEqual(expected);
      await supertest(origin).get('/readyz').expect(200);
    },
  );
});

test.skipIf(!hasRedis)('a run resumes after Redis restarts empty, and one asked for meanwhile is kept', async () => {
  const [database, redis] = [await loadedDatabase(), await testRedis()];
  const { origin } = await startServerProcess([], { database, env: { ...QUICK, REDIS_URL: redis.url } });
  const api = supertest.agent(origin).auth('secret', { type: 'bearer' });
  const resolve = await gateStage(database, 'resolve');
  const id = await queueRun(database.pool);
  await resolve.reached();
  await redis.kill();
  expect((await api.get('/readyz').expect(503)).body.detail).toBe('Redis is not answering');
  const asked = await api.post('/v1/admin/runs').send({ full: true }).expect(202);
  await resolve.open();
  await redis.start();
  expect(await endOf(database.pool, id)).toMatchObject({ status: 'succeeded' });
  expect(await endOf(database.pool, asked.body.id)).toMatchObject({ status: 'succeeded' });
  expect(await served(database.pool)).toEqual(expected);
  await api.get('/readyz').expect(200);
});

test('when PostgreSQL reports a full disk, the run fails at once with that cause and serves nothing new', async () => {
  const database = await loadedDatabase();
  const makeRoom = await intercept(
    database.pool,
    WRITES.publish,
    'namesake run-%',
    "raise disk_full using message = 'No space left on device'",
  );
  await testWorker(database);
  expect(await endOf(database.pool, await queueRun(database.pool))).toMatchObject({
    status: 'failed',
    reason: 'In the publish stage: No space left on device',
  });
  expect(await served(database.pool)).toEqual([]);
  await makeRoom();
  await endOf(database.pool, await queueRun(database.pool));
  expect(await served(database.pool)).toEqual(expected);
});

test('on a disk that is really full, an import and a run fail with their cause, and work once there is room', async ({
  skip,
}) => {
  const home = tempDirectory();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=160m', 'tmpfs', home]).status !== 0)
    skip('mounting a tmpfs needs root');
  onTestFinished(() => void execFileSync('umount', ['--lazy', home]));
  const { pool } = await ownCluster(home);
  const env = { ...QUICK, NAMESAKE_HOME: home };
  await runCli(['run', '--kind', 'bill'], { env });
  const { bavail, bsize } = statfsSync(home);
  writeFileSync(join(home, 'ballast'), Buffer.alloc(bavail * bsize - 100_000));

  const full = { code: 1, stderr: expect.stringContaining('No space left on device') };
  const rows = Array.from({ length: 5000 }, (_, at) => `${at},Ada Fable\n`);
  expect(await runCli(['run'], { env })).toMatchObject(full);
  expect(await runCli(['import', tempFile('more.csv', `id,full_name\n${rows.join('')}`)], { env })).toMatchObject(full);
  expect(await served(pool)).toEqual([]);

  rmSync(join(home, 'ballast'));
  expect(await runCli(['run'], { env })).toMatchObject({ code: 0 });
  expect(await served(pool)).toEqual(expected);
});

test('a backup restores into a new private cluster, which serves the same and goes on running', async () => {
  const original = await loadedDatabase();
  await testWorker(original);
  await endOf(original.pool, await queueRun(original.pool));
  const dump = join(tempDirectory(), 'namesake.dump');
  const program = (name: string, ...args: string[]) => execFileSync(join(findPrograms()!, name), args);
  program('pg_dump', '--format=custom', '--file', dump, original.url);

  const env = { NAMESAKE_HOME: tempDirectory() };
  onTestFinished(async () => void (await stopCluster(env.NAMESAKE_HOME, 'SIGQUIT')));
  const url = (await runCli(['db', 'url', '--no-migrate'], { env })).stdout.trim();
  program('pg_restore', '--no-owner', '--exit-on-error', '--dbname', url, dump);
  expect(await runCli(['run', '--full'], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Run 2 succeeded'),
  });
  const restored = await openDatabase(env);
  expect(await served(restored.pool).finally(restored.close)).toEqual(expected);
});
