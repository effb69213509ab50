import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Config } from '../config.js';
import { causeOf } from '../db/failures.js';
import { createPool } from '../db/pool.js';
import { UserError } from '../normalize/errors.js';
import { advanceRun, enqueueRun, performTask } from './flow.js';
import { openQueue } from './queue.js';
import { getRun, nextRunId } from './runs.js';
import { runIfDue } from './schedule.js';
import { countWorkers, withSessionName, workerSession } from './sessions.js';
import type { TaskThreads } from './threads.js';
import { watchRuns } from './watch.js';

/** How long a closing worker waits for a queue that does not answer. */
const CLOSE_MS = 3000;

export interface WorkerOptions {
  databaseUrl: string;
  config: Config;
  log: Logger;
  threads: TaskThreads;
  /** False for the worker that lives only as long as one command. */
  scheduled: boolean;
}

export interface RunWorker {
  /** Takes no more jobs, gives those in hand `graceMs` to finish, and then hands them back to the queue. */
  close(graceMs: number): Promise<void>;
}

const within = (ms: number, work: Promise<unknown>) =>
  Promise.race([work.then(() => true), sleep(ms, false, { ref: false })]);

export async function startWorker({ databaseUrl, config, log, threads, scheduled }: WorkerOptions): Promise<RunWorker> {
  // Its own connections, so that busy routes in the same process cannot starve it.
  const pool = createPool(databaseUrl, 4);
  if (await countWorkers(pool, workerSession(config.REDIS_URL ? 'postgresql' : 'redis', '%'))) {
    await pool.end();
    throw new UserError("This database's other workers use another queue; set REDIS_URL for all of them or none");
  }
  const { queue, createWorker } = await openQueue({ pool, url: databaseUrl }, config.REDIS_URL);
  const context = { pool, databaseUrl, queue, threads, log, fansOut: config.REDIS_URL !== undefined };
  const lockDuration = config.NAMESAKE_STALL_SECONDS * 1000;
  const inHand = new Map<AbortController, { jobId?: string; runId: number }>();
  const report = (error: unknown) => log.warn({ code: causeOf(error).code }, 'the queue or database did not answer');
  const abort = (matches: (task: { jobId?: string; runId: number }) => boolean) =>
    inHand.forEach((task, controller) => matches(task) && controller.abort());

  const worker = createWorker(
    async (job, token = '') => {
      if (job.name === 'run') return advanceRun(context, job, token);
      const controller = new AbortController();
      inHand.set(controller, { jobId: job.id, runId: job.data.runId });
      const ownsJob = async () => (await job.extendLock(token, lockDuration)) > 0;
      await performTask(context, job, controller.signal, ownsJob).finally(() => inHand.delete(controller));
    },
    {
      concurrency: threads.size,
      lockDuration,
      stalledInterval: lockDuration / 4,
      maxStalledCount: 2 ** 30,
      runRetryDelay: 500,
    },
  );
  queue.on('error', report);
  worker.on('error', report);
  worker.on('lockRenewalFailed', (jobIds) => abort(({ jobId }) => jobIds.includes(`${jobId}`)));

  let offering: Promise<void> | undefined;
  const watch = await watchRuns(
    withSessionName(databaseUrl, workerSession(config.REDIS_URL ? 'redis' : 'postgresql')),
    async () => {
      for (const { runId } of inHand.values()) {
        const { status } = await getRun(pool, runId);
        if (status === 'cancelled' || status === 'failed') abort((task) => task.runId === runId);
      }
      if (scheduled) await runIfDue(pool);
      // Offered again and again, which also restores a run whose jobs Redis has lost. Not awaited: Redis may be away.
      const runId = await nextRunId(pool);
      if (runId)
        offering ??= enqueueRun(queue, runId)
          .catch(report)
          .finally(() => (offering = undefined));
    },
    report,
  );
  worker.on('completed', (job) => job.name === 'run' && watch.wake());

  return {
    async close(graceMs) {
      const closed = worker.close();
      if (!(await within(graceMs, closed))) {
        abort(() => true);
        await within(CLOSE_MS, closed);
      }
      await within(
        CLOSE_MS,
        Promise.all([watch.stop(), queue.close(), threads.close()]).then(() => pool.end()),
      );
    },
  };
}
