import { inSnapshot, type Pool } from '../db/pool.js';
import { discardArtifacts } from './artifacts.js';
import { lastPublishedRun, planRun, type Run, type RunPlan } from './plan.js';
import { restoreIndexes } from './publish/deferred-indexes.js';
import { inLongTransaction, withPublishLock } from './publish/lock.js';
import { publishRun } from './publish/publish-run.js';
import { readRun, type Stage, type Task } from './tasks.js';
import { WholeRun } from './whole/whole-run.js';

export interface TaskContext {
  pool: Pool;
  /** Threads that one task may use. */
  threads: number;
  /** Worker processes to spread the run over. */
  workers?: number;
}

/** Where each stage begins and ends, as a share of a whole run's time. */
const SPANS: Record<Stage, [number, number]> = {
  plan: [0, 0.02],
  conform: [0.02, 0.15],
  survey: [0.15, 0.15],
  count: [0.16, 0.16],
  block: [0.18, 0.18],
  deal: [0.22, 0.22],
  score: [0.25, 0.25],
  group: [0.3, 0.3],
  move: [0.32, 0.32],
  resolve: [0.15, 0.38],
  publish: [0.38, 1],
};

export async function runTask({ pool, threads, workers = 1 }: TaskContext, runId: number, task: Task): Promise<void> {
  const run = await readRun(pool, runId);
  if (run?.status !== 'running') return;
  const plan = run.plan as RunPlan;
  const report = (share: number) => reportProgress(pool, runId, task.stage, share);
  await report(task.stage === 'conform' ? task.chunk / plan.chunks.length : 0);
  // Progress is advice: a task neither waits for it nor fails with it.
  const progress = (share: number) => void report(share).catch(() => undefined);

  if (task.stage === 'plan') return storePlan(pool, run, workers);
  if (task.stage === 'publish') {
    await publishRun({ pool, run, plan, threads, progress });
    return discardArtifacts(pool, runId);
  }
  await inLongTransaction(pool, (client) => {
    const whole = new WholeRun(client, runId, plan, threads, (_, share) => progress(share));
    return task.stage === 'conform' ? whole.conform(task.chunk) : whole.perform(task);
  });
}

async function reportProgress(pool: Pool, runId: number, stage: Stage, share: number): Promise<void> {
  const [from, to] = SPANS[stage];
  await pool.query(
    "update run set stage = $2, progress = greatest(progress, $3) where id = $1 and status = 'running'",
    [runId, stage, from + (to - from) * share],
  );
}

/** An approved run keeps the plan that was approved, unless another run has published since. */
async function storePlan(pool: Pool, run: Run, workers: number): Promise<void> {
  if ((run.plan as RunPlan | null)?.afterRun === (await lastPublishedRun(pool))) return;
  if (run.plan) await discardArtifacts(pool, run.id);
  const plan = await inSnapshot(pool, (client) => planRun(client, run, workers));
  // A stalled worker that wakes must not replace the plan under the later stages.
  await pool.query('update run set plan = $2, approved_by = null where id = $1 and plan is not distinct from $3', [
    run.id,
    plan,
    run.plan,
  ]);
}

/** Clears up after a run that failed or was cancelled. */
export async function discardRunData(pool: Pool, runId: number): Promise<void> {
  await discardArtifacts(pool, runId);
  const { rowCount } = await pool.query('select from deferred_index limit 1');
  if (rowCount) await withPublishLock(pool, restoreIndexes);
}
