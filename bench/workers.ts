import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../src/db/database.js';
import { MARTS } from '../src/db/marts.js';
import { pingRedis } from '../src/jobs/redis.js';
import { getRun, isUnfinished, requestRun } from '../src/jobs/runs.js';
import { countWorkers } from '../src/jobs/sessions.js';
import { freePort } from './meilisearch.js';
import { databaseMegabytes } from './pipeline.js';
import { CLI, round, show, type Workbench } from './workbench.js';

const POLL_MS = 200;

/** A first run of the same files with each number of worker processes, which share a PostgreSQL and a Redis. */
export async function benchWorkers(bench: Workbench, files: string[], counts: number[]): Promise<void> {
  const results: Record<string, object> = {};
  for (const count of counts) {
    await bench.withDatabase(async (database) => {
      const imported = await bench.namesake(['import', ...files], database);
      const { stages, ...run } = await withWorkers(database, count, (workers) => watchRun(database, workers));
      show(`${count} workers, by stage`, stages);
      const stored = { 'database MB': await databaseMegabytes(database), digest: await digestOf(database) };
      results[`${count} workers`] = { 'import s': imported.seconds, ...run, ...stored };
    });
  }
  show('From empty. Equal digests mean equal marts, ids, scores and review queues', results);
}

async function withWorkers<T>({ url, pool }: Database, count: number, work: (workers: ChildProcess[]) => Promise<T>) {
  const port = await freePort();
  const REDIS_URL = `redis://127.0.0.1:${port}`;
  const redis = spawn('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], { stdio: 'ignore' });
  await once(redis, 'spawn');
  const workers: ChildProcess[] = [];
  try {
    while (await pingRedis(REDIS_URL).catch(() => redis.exitCode === null)) await sleep(POLL_MS);
    // Several workers on one machine take a thread each.
    const env = { ...process.env, DATABASE_URL: url, REDIS_URL, ...(count > 1 && { NAMESAKE_THREADS: '1' }) };
    const stdio = ['ignore', 'ignore', 'inherit'] as const;
    while (workers.length < count) workers.push(spawn(process.execPath, [CLI, 'worker'], { env, stdio: [...stdio] }));
    while ((await countWorkers(pool)) < count) {
      if (workers.some(({ exitCode }) => exitCode !== null)) throw new Error('A worker did not start');
      await sleep(POLL_MS);
    }
    return await work(workers);
  } finally {
    for (const child of [...workers, redis]) if (child.kill()) await once(child, 'close');
  }
}

function megabytesOf({ pid }: ChildProcess, figure: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Math.round(Number(new RegExp(`${figure}:\\s*(\\d+)`).exec(status)?.[1]) / 1024);
}

async function watchRun(database: Database, workers: ChildProcess[]) {
  const { pool } = database;
  const largest = (figure: 'VmRSS' | 'VmHWM') => Math.max(...workers.map((worker) => megabytesOf(worker, figure)));
  const stages: Record<string, { seconds: number; megabytes: number }> = {};
  const start = performance.now();
  let { run } = await requestRun(pool, { full: false, dry_run: false }, 'bench');
  let largestDatabase = 0;
  for (let before = start, polls = 0; isUnfinished(run.status); run = await getRun(pool, run.id)) {
    await sleep(POLL_MS);
    if (polls++ % 5 === 0) largestDatabase = Math.max(largestDatabase, await databaseMegabytes(database));
    const stage = (stages[run.stage ?? 'plan'] ??= { seconds: 0, megabytes: 0 });
    stage.seconds = round(stage.seconds + (performance.now() - before) / 1000);
    stage.megabytes = Math.max(stage.megabytes, largest('VmRSS'));
    before = performance.now();
  }
  if (run.status !== 'succeeded') throw new Error(`The run is ${run.status}: ${run.reason}`);
  const seconds = round((performance.now() - start) / 1000);
  return { stages, 'run s': seconds, 'largest worker MB': largest('VmHWM'), 'largest database MB': largestDatabase };
}

const PUBLISHED = [
  ...Object.values(MARTS).map(({ name }) => `select * from ${name}`),
  'select * from assignment',
  'select kind, left_record + right_record, left_part + right_part, probability from link_score',
  'select kind, left_record_id, right_record_id, probability, reason from review_item',
];

async function digestOf({ pool }: Database): Promise<string> {
  const sums = PUBLISHED.map((query) => `(select sum(hashtextextended(t::text, 0)) from (${query}) t)`);
  const { rows } = await pool.query<{ digest: string }>(
    `select left(md5(concat_ws(' ', ${sums.join()})), 12) as digest`,
  );
  return rows[0].digest;
}
