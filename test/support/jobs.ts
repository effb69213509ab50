import pg from 'pg';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { readConfig } from '../../src/config.js';
import type { Pool } from '../../src/db/pool.js';
import { loadDemo } from '../../src/demo/load.js';
import { demoSources } from '../../src/demo/sources.js';
import { getRun, isUnfinished, requestRun } from '../../src/jobs/runs.js';
import { TaskThreads } from '../../src/jobs/threads.js';
import { startWorker } from '../../src/jobs/worker.js';
import { KIND_STAGES, type Stage } from '../../src/pipeline/tasks.js';
import { type TestDatabase, testDatabase } from './database.js';
import { runPipeline } from './runs.js';

export const SMALL_DEMO = demoSources(80);

/** A database that holds a small demo, not yet run. */
export async function loadedDatabase() {
  const database = await testDatabase();
  await loadDemo(database.pool, SMALL_DEMO);
  return database;
}

/** A worker in this process, until the test ends. */
export async function testWorker({ url }: TestDatabase, env = {}) {
  const config = readConfig(env);
  const worker = await startWorker({
    databaseUrl: url,
    config,
    log: pino({ enabled: false }),
    threads: new TaskThreads(1),
    scheduled: true,
  });
  onTestFinished(() => worker.close(0));
}

export const queueRun = async (pool: Pool, options = {}) =>
  (await requestRun(pool, { full: false, dry_run: false, ...options }, 'test')).run.id;

export async function endOf(pool: Pool, runId: number) {
  await expect.poll(async () => isUnfinished((await getRun(pool, runId)).status)).toBe(false);
  return getRun(pool, runId);
}

/** Every served entity and link, in a form that can be compared between databases. */
export async function served(pool: Pool) {
  const { rows } = await pool.query(`
    select 'person ' || to_json(p)::text as line from mdm_person p
    union all select 'address ' || to_json(a)::text from mdm_address a
    union all select 'organization ' || to_json(o)::text from mdm_organization o
    union all select 'link ' || concat_ws(' ', source, source_pk, master_person_id) from mdm_person_source_link
    union all select 'lives ' || to_json(b)::text from mdm_bridge_person_address b
    order by 1`);
  return rows.map((row) => row.line as string);
}

/** For each stage, a write that it makes after it has begun. Publish's is in the middle of its transaction. */
export const WRITES = {
  plan: 'before update of plan on run',
  ...Object.fromEntries(['conform', ...KIND_STAGES].map((stage) => [stage, 'after insert on run_artifact'])),
  publish: 'after insert on assignment',
};

let lastNumber = 100;

/** Makes the sessions whose names match `session` run `action` at a write, until the result is called. */
export async function intercept(pool: Pool, write: string, session: string, action: string) {
  const name = `intercept_${++lastNumber}`;
  const body = (statement: string) =>
    pool.query(`create or replace function ${name}() returns trigger language plpgsql as $$ begin
      if current_setting('application_name') like '${session}' then ${statement}; end if; return null; end $$`);
  await body(action);
  await pool.query(`create trigger ${name} ${write} execute function ${name}()`);
  return () => body('null');
}

/** Stops sessions at a write until it is opened, so that a test can act at an exact point with no timing. */
export async function gate({ url, pool }: TestDatabase, write: string, session: string) {
  const key = ++lastNumber;
  const keeper = new pg.Client(url).on('error', () => undefined);
  await keeper.connect();
  await keeper.query(`select pg_advisory_lock(${key})`);
  await intercept(pool, write, session, `perform pg_advisory_xact_lock_shared(${key})`);
  const waiting = async () => {
    const { rows } =
      await pool.query(`select pid from pg_locks where locktype = 'advisory' and objid = ${key} and not granted
      and database = (select oid from pg_database where datname = current_database())`);
    return rows.map((row) => row.pid as number);
  };
  onTestFinished(() => keeper.end());
  return {
    waiting,
    /** Waits for a session, other than those given, to be stopped here. */
    async reached(others: number[] = []) {
      await expect.poll(async () => (await waiting()).some((pid) => !others.includes(pid))).toBe(true);
      return waiting();
    },
    open: () => keeper.end(),
  };
}

export const gateStage = (database: TestDatabase, stage: Stage) =>
  gate(database, WRITES[stage], `namesake run-%-${stage}-%`);

/** What the small demo serves after a run with no queue and no faults. */
export async function undisturbed() {
  const { pool } = await loadedDatabase();
  await runPipeline(pool);
  return served(pool);
}
