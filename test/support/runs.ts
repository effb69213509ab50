import { runTask } from '../../src/pipeline/run-task.js';
import { nextTasks, readRun } from '../../src/pipeline/tasks.js';

/** Does a run's tasks one after another in this thread, with no queue, and gives the finished run. */
export async function runPipeline(
  pool,
  { full = false, dry_run = false, kind = null, afterStage = undefined, workers = 1 } = {},
) {
  const { rows } = await pool.query(
    `insert into run (status, "full", dry_run, kind, requested_by) values ('running', $1, $2, $3, 'test') returning id`,
    [full, dry_run, kind],
  );
  return finishRun(pool, rows[0].id, afterStage, workers);
}

export async function finishRun(pool, runId, afterStage = undefined, workers = 1) {
  for (let tasks = await nextTasks(pool, runId, undefined); tasks.length > 0;) {
    for (const task of tasks) await runTask({ pool, threads: 1, workers }, runId, task);
    await afterStage?.(tasks[0].stage, runId);
    tasks = await nextTasks(pool, runId, tasks[0].stage);
  }
  return readRun(pool, runId);
}
