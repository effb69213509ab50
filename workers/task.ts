// Runs one task of a run, in a thread of the worker that took its job.
import { causeOf, isDiskFull, isOutage } from '../src/db/failures.js';
import { createPool } from '../src/db/pool.js';
import type { TaskFailure, TaskOrder } from '../src/jobs/threads.js';
import { UserError } from '../src/normalize/errors.js';
import { runTask } from '../src/pipeline/run-task.js';

function natureOf(error: unknown): TaskFailure['nature'] {
  if (isOutage(error)) return 'outage';
  return error instanceof UserError || isDiskFull(error) ? 'certain' : 'unknown';
}

/** With no order it only loads. */
export default async function perform(order?: TaskOrder): Promise<TaskFailure | undefined> {
  if (!order) return;
  const pool = createPool(order.databaseUrl);
  try {
    await runTask({ pool, threads: order.threads, workers: order.workers }, order.runId, order.task);
  } catch (error) {
    if (process.env.LOG_LEVEL === 'debug') console.error(error);
    return { reason: causeOf(error).message, nature: natureOf(error) };
  } finally {
    // Not awaited: a task that failed may have left a statement running.
    void pool.end();
  }
}
