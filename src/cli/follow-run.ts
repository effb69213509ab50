import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, isOutage } from '../db/failures.js';
import type { Pool } from '../db/pool.js';
import { cancelRun, getRun, isUnfinished, type Run } from '../jobs/runs.js';
import { countWorkers } from '../jobs/sessions.js';
import type { RunWorker } from '../jobs/worker.js';
import { UserError } from '../normalize/errors.js';
import { cliActor, type Environment } from './command.js';
import { progress } from './output.js';

const QUICKEST_POLL_MS = 25;
const SLOWEST_POLL_MS = 250;
const OUTAGE_MS = 60_000;
/** After it publishes, a task tidies up, which should not be cut short. */
const TIDY_MS = 600_000;

async function startOwnWorker(environment: Environment): Promise<RunWorker> {
  const { TaskThreads } = await import('../jobs/threads.js');
  const threads = new TaskThreads(environment.config.NAMESAKE_THREADS);
  threads.warmUp();
  const [{ startWorker }, { pino }] = await Promise.all([import('../jobs/worker.js'), import('pino')]);
  const { REDIS_URL } = environment.config;
  if (REDIS_URL) {
    const { pingRedis } = await import('../jobs/redis.js');
    await pingRedis(REDIS_URL).catch((error: Error) => {
      throw new UserError(`Cannot connect to Redis: ${causeOf(error).message}. The run stays queued`, 'unavailable');
    });
  }
  return startWorker({ ...environment, threads, log: pino({ enabled: false }), scheduled: false });
}

/** Waits for a run to end, showing its progress. While there is no worker, this process is one. `stop` cancels it. */
export async function followRun(pool: Pool, environment: Environment, runId: number, stop: AbortSignal): Promise<Run> {
  const began = performance.now();
  let worker: RunWorker | undefined;

  async function look(): Promise<Run> {
    const run = await getRun(pool, runId);
    if (!isUnfinished(run.status)) return run;
    if (stop.aborted) return cancelRun(pool, runId, cliActor()).catch(() => getRun(pool, runId));
    if (!worker && (await countWorkers(pool)) === 0) worker = await startOwnWorker(environment);
    progress(
      `Run ${runId}: ${run.stage ? `${run.stage}, ${Math.floor(100 * run.progress)}%` : 'waiting for its turn'}`,
    );
    return run;
  }

  let graceMs = 0;
  try {
    for (let lastAnswer = began; ;) {
      const run = await look().catch((error: unknown) => {
        if (!isOutage(error) || performance.now() - lastAnswer > OUTAGE_MS) throw error;
        progress(`Run ${runId}: waiting for the database`);
      });
      if (run && !isUnfinished(run.status)) {
        if (run.status === 'succeeded' || run.status === 'held') graceMs = TIDY_MS;
        return run;
      }
      if (run) lastAnswer = performance.now();
      await sleep(Math.min(SLOWEST_POLL_MS, QUICKEST_POLL_MS + (performance.now() - began) / 200));
    }
  } finally {
    await worker?.close(graceMs);
  }
}
