import { describe, expect, test } from 'vitest';
import { getRun } from '../../src/jobs/runs.js';
import { STAGES } from '../../src/pipeline/tasks.js';
import { endOf, gateStage, loadedDatabase, queueRun, served, undisturbed } from '../support/jobs.js';
import { startProcess, startWorkerProcess } from '../support/processes.js';
import { hasRedis, testRedis } from '../support/redis.js';
import { runCli } from '../support/cli.js';

const expected = await undisturbed();
const QUICK = { NAMESAKE_STALL_SECONDS: '2', NAMESAKE_THREADS: '1' };
const backends = [{ name: 'postgresql', env: QUICK as Record<string, string> }];
if (hasRedis) backends.push({ name: 'redis', env: { ...QUICK, REDIS_URL: (await testRedis()).url } });

const versions = async (pool) => (await pool.query('select from version')).rowCount;

/** Kills the run's one worker in each of these stages, and starts another. */
async function killInEach(database, env, gates, worker) {
  for (const gate of gates) {
    await gate.reached();
    await worker.signal('SIGKILL');
    expect(await served(database.pool)).toEqual([]);
    await gate.open();
    worker = await startWorkerProcess({ database, env });
  }
}

async function gatesAt(database, stages) {
  const gates = [];
  for (const stage of stages) gates.push(await gateStage(database, stage));
  return gates;
}

test.skipIf(!hasRedis)(
  'a run in shares survives kill -9 of a worker in every stage',
  async () => {
    const { env } = backends[1];
    const database = await loadedDatabase();
    const gates = await gatesAt(database, STAGES.slice(1));
    const [first, second] = await Promise.all([1, 2].map(() => startWorkerProcess({ database, env })));
    const id = await queueRun(database.pool);
    await gates[0].reached();
    await second.signal('SIGKILL');
    await killInEach(database, env, gates, first);
    expect(await endOf(database.pool, id)).toMatchObject({ status: 'succeeded' });
    expect(await served(database.pool)).toEqual(expected);
  },
  240_000,
);

describe.for(backends)('on the $name queue', ({ env }) => {
  test('a run survives kill -9 of its worker in every stage, and serves nothing until it is whole', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    const gates = await gatesAt(database, ['plan', 'conform', 'survey', 'resolve', 'publish']);
    const id = await queueRun(pool);
    await killInEach(database, env, gates, await startWorkerProcess({ database, env }));
    expect(await endOf(pool, id)).toMatchObject({ status: 'succeeded' });
    expect(await served(pool)).toEqual(expected);
  });

  test('a worker that freezes in its publish, and wakes after another took over, changes nothing', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    const publish = await gateStage(database, 'publish');
    const frozen = await startWorkerProcess({ database, env });
    const id = await queueRun(pool);
    const stale = await publish.reached();
    frozen.child.kill('SIGSTOP');
    const other = await startWorkerProcess({ database, env });
    await publish.reached(stale);
    frozen.child.kill('SIGCONT');
    await expect.poll(() => frozen.output.stdout).toContain('task lost');
    await publish.open();
    expect(await endOf(pool, id)).toMatchObject({ status: 'succeeded' });
    expect(await served(pool)).toEqual(expected);
    expect(await versions(pool)).toBe(1);

    await other.signal('SIGTERM');
    expect(await endOf(pool, await queueRun(pool))).toMatchObject({ status: 'succeeded' });
  });

  test('SIGTERM hands back a task that outlasts the grace, and lets one within it finish', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    const publish = await gateStage(database, 'publish');
    const hurried = await startWorkerProcess({
      database,
      env: { ...env, NAMESAKE_STALL_SECONDS: '600', NAMESAKE_DRAIN_SECONDS: '0' },
    });
    const id = await queueRun(pool);
    const first = await publish.reached();
    expect(await hurried.signal('SIGTERM')).toMatchObject({ code: 0 });
    expect(await getRun(pool, id)).toMatchObject({ status: 'running' });

    const patient = await startWorkerProcess({ database, env: { ...env, NAMESAKE_DRAIN_SECONDS: '600' } });
    await publish.reached(first);
    const exit = patient.signal('SIGTERM');
    await expect.poll(() => patient.output.stdout).toContain('draining');
    await publish.open();
    expect(await exit).toMatchObject({ code: 0 });
    expect(await served(pool)).toEqual(expected);
  });
});

test('`namesake run` finishes the run of one that was killed, and cancels its own when interrupted', async () => {
  const database = await loadedDatabase();
  const publish = await gateStage(database, 'publish');
  const interrupted = startProcess(['run'], { database, env: QUICK });
  const first = await publish.reached();
  expect(await interrupted.signal('SIGINT')).toMatchObject({ code: 1, stderr: expect.stringContaining('cancelled') });

  const killed = startProcess(['run'], { database, env: QUICK });
  await publish.reached(first);
  await killed.signal('SIGKILL');
  await publish.open();
  expect(await runCli(['run'], { database, env: QUICK })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Run 2 succeeded'),
  });
  expect(await served(database.pool)).toEqual(expected);
});
