import { inSnapshot, type Pool } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { KINDS } from '../kinds/registry.js';
import { packMentions } from '../linkage/packed.js';
import type { ScoringShare } from '../linkage/scoring-shares.js';
import { discardArtifacts, readArtifact, saveArtifact } from './artifacts.js';
import { lastPublishedRun, planRun, type KindPlan, type Run, type RunPlan } from './plan.js';
import { restoreIndexes } from './publish/deferred-indexes.js';
import { latestVersion, withPublishLock } from './publish/lock.js';
import { publishRun } from './publish/publish-run.js';
import { artifactNames, mentionsIn, RunWork, type ModelArtifact, type ResolvedArtifact } from './run-work.js';
import { readRun, type Stage, type Task } from './tasks.js';

export interface TaskContext {
  pool: Pool;
  /** Threads that one task may use. */
  threads: number;
  /** Worker processes to spread scoring over. */
  workers?: number;
}

/** Where each stage begins and ends, as a share of a whole run's time. */
const SPANS: Record<Stage, [number, number]> = {
  plan: [0, 0.02],
  conform: [0.02, 0.15],
  block: [0.15, 0.2],
  score: [0.2, 0.22],
  resolve: [0.15, 0.3],
  publish: [0.3, 1],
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
  const work = new RunWork(pool, runId, plan, threads, (_, share) => progress(share));
  if (task.stage === 'conform') return conform(pool, runId, work, task.chunk);
  if (task.stage === 'score') return score(pool, runId, task.kind, task.share);
  const kindPlan = plan.kinds.find(({ kind }) => kind === task.kind) as KindPlan;
  return (task.stage === 'block' ? block : resolve)(pool, runId, work, kindPlan);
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

async function conform(pool: Pool, runId: number, work: RunWork, chunk: number): Promise<void> {
  const conformance = await work.conformChunk(chunk);
  for (const { name } of work.wholeKinds) {
    await saveArtifact(pool, runId, artifactNames.mentions(chunk, name), packMentions(mentionsIn(conformance, name)));
  }
  await saveArtifact(pool, runId, artifactNames.stats(chunk), conformance.stats);
}

async function block(pool: Pool, runId: number, work: RunWork, kindPlan: KindPlan): Promise<void> {
  const { kind } = kindPlan;
  const basis = await latestVersion(pool);
  const split = await work.split(kindPlan);
  if (!split) return;
  let at = 0;
  for (const share of split.shares) await saveArtifact(pool, runId, artifactNames.share(kind, at++), share);
  await saveArtifact(pool, runId, artifactNames.model(kind), { basis, model: split.model } satisfies ModelArtifact);
}

async function score(pool: Pool, runId: number, kind: KindName, at: number): Promise<void> {
  const share = await readArtifact<ScoringShare>(pool, runId, artifactNames.share(kind, at));
  if (share)
    await saveArtifact(pool, runId, artifactNames.edges(kind, at), KINDS[kind].resolver.inShares?.score(share));
}

async function resolve(pool: Pool, runId: number, work: RunWork, kindPlan: KindPlan): Promise<void> {
  const basis = await latestVersion(pool);
  const outcome = await work.outcome(kindPlan);
  if (!outcome) return;
  const { whole, resolution, guidance, retired, trained, warnings } = outcome;
  const artifact: ResolvedArtifact = { basis, outcome: { whole, resolution, guidance, retired, trained, warnings } };
  await saveArtifact(pool, runId, artifactNames.resolved(kindPlan.kind), artifact);
}

/** Clears up after a run that failed or was cancelled. */
export async function discardRunData(pool: Pool, runId: number): Promise<void> {
  await discardArtifacts(pool, runId);
  const { rowCount } = await pool.query('select from deferred_index limit 1');
  if (rowCount) await withPublishLock(pool, restoreIndexes);
}
