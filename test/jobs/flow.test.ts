import { beforeAll, describe, expect, test } from 'vitest';
import { loadDemo } from '../../src/demo/load.js';
import { approveRun, cancelRun, getRun } from '../../src/jobs/runs.js';
import { readSchedule, setSchedule } from '../../src/jobs/schedule.js';
import { changeSettings } from '../../src/pipeline/settings.js';
import {
  endOf,
  gateStage,
  intercept,
  loadedDatabase,
  queueRun,
  served,
  SMALL_DEMO,
  testWorker,
  WRITES,
} from '../support/jobs.js';
import { hasRedis, testRedis } from '../support/redis.js';

describe.for(['postgresql', 'redis'])('runs on the %s queue', (backend) => {
  const it = test.skipIf(backend === 'redis' && !hasRedis);
  const env: Record<string, string> = {};
  beforeAll(async () => {
    if (backend === 'redis' && hasRedis) env.REDIS_URL = (await testRedis()).url;
  });

  it('runs once for requests made at the same time, and in turn for those that differ', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    const publish = await gateStage(database, 'publish');
    await testWorker(database, env);
    const ids = await Promise.all([1, 2, 3, 4].map(() => queueRun(pool)));
    await publish.reached();
    expect(new Set([...ids, await queueRun(pool)]).size).toBe(1);
    expect(await getRun(pool, ids[0])).toMatchObject({ status: 'running', stage: 'publish' });
    expect(await served(pool)).toEqual([]);

    await changeSettings(pool, { hold_cluster_names: 40 }, 'test');
    const later = await queueRun(pool);
    expect(await getRun(pool, later)).toMatchObject({ status: 'queued' });
    await publish.open();
    const [first, second] = [await endOf(pool, ids[0]), await endOf(pool, later)];
    expect([first.status, first.progress, second.status]).toEqual(['succeeded', 1, 'succeeded']);
    expect(+second.started_at!).toBeGreaterThanOrEqual(+first.finished_at!);
    expect((await served(pool)).length).toBeGreaterThan(500);
  });

  it('stops a cancelled run in the middle of its publish, and goes on to the next', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    const publish = await gateStage(database, 'publish');
    await testWorker(database, env);
    const id = await queueRun(pool);
    await publish.reached();
    await cancelRun(pool, id, 'test');
    await expect.poll(publish.waiting).toEqual([]);
    await expect.poll(async () => (await pool.query('select from run_artifact')).rowCount).toBe(0);
    expect(await served(pool)).toEqual([]);
    await publish.open();
    expect(await endOf(pool, await queueRun(pool))).toMatchObject({ status: 'succeeded' });
    expect(await getRun(pool, id)).toMatchObject({ status: 'cancelled' });
  });

  it('tries a task again, and fails the run with its cause if it keeps failing', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    await pool.query('create sequence attempt');
    const action = "if nextval('attempt') <= 4 then raise 'the shelf fell'; end if";
    await intercept(pool, WRITES.plan, 'namesake run-%-plan-%', action);
    await testWorker(database, env);
    expect(await endOf(pool, await queueRun(pool))).toMatchObject({
      status: 'failed',
      reason: 'In the plan stage: the shelf fell',
    });
    expect(await endOf(pool, await queueRun(pool))).toMatchObject({ status: 'succeeded' });
  });

  it('publishes a held run only when it is approved', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    await testWorker(database, env);
    await endOf(pool, await queueRun(pool));
    const before = await served(pool);
    await loadDemo(
      pool,
      SMALL_DEMO.map((source) => ({ ...source, rows: source.rows.slice(0, 5) })),
    );
    await changeSettings(pool, { hold_retired_share: 0.01 }, 'test');
    const id = await queueRun(pool);
    expect(await endOf(pool, id)).toMatchObject({ status: 'held' });
    expect(await served(pool)).toEqual(before);
    await approveRun(pool, id, 'approver');
    expect(await endOf(pool, id)).toMatchObject({ status: 'succeeded', approved_by: 'approver' });
    expect((await served(pool)).length).toBeLessThan(before.length / 2);
  });

  it('starts one run for a schedule that is overdue, however many workers see it', async () => {
    const database = await loadedDatabase();
    const { pool } = database;
    await setSchedule(pool, { cron: '0 0 29 2 *', timezone: 'UTC', full: true }, 'test');
    await pool.query("update run_schedule set next_run_at = now() - interval '9 years'");
    await Promise.all([testWorker(database, env), testWorker(database, env)]);
    await expect
      .poll(async () => (await pool.query('select status, requested_by, "full" from run')).rows)
      .toEqual([{ status: 'succeeded', requested_by: 'schedule', full: true }]);
    expect(+(await readSchedule(pool))!.next_run_at).toBeGreaterThan(Date.now());
  });
});

test.skipIf(!hasRedis)('workers on different queues, which would each do the whole run, are refused', async () => {
  const database = await loadedDatabase();
  await testWorker(database);
  await expect(testWorker(database, { REDIS_URL: (await testRedis()).url })).rejects.toThrow('another queue');
});
