import { eq } from 'drizzle-orm';
import { orm, type Pool, type Queryable } from '../db/pool.js';
import { run as runTable } from '../db/schema/runs.js';
import type { KindName } from '../kinds/fields.js';
import type { KindPlan, Run, RunPlan } from './plan.js';
import { censusOfRun, layoutOf, type Layout } from './whole/census.js';

/** What a kind goes through when all its records are resolved. */
export const KIND_STAGES = ['survey', 'count', 'block', 'deal', 'score', 'group', 'move', 'resolve'] as const;
export const STAGES = ['plan', 'conform', ...KIND_STAGES, 'publish'] as const;
export type Stage = (typeof STAGES)[number];

export interface KindTask {
  stage: (typeof KIND_STAGES)[number];
  kind: KindName;
  share: number;
}

/** A piece of a run. Any worker can do it, and doing it twice is harmless. */
export type Task = { stage: 'plan' } | { stage: 'publish' } | { stage: 'conform'; chunk: number } | KindTask;

export async function readRun(db: Queryable, runId: number): Promise<Run | undefined> {
  return (await orm(db).select().from(runTable).where(eq(runTable.id, runId))).at(0);
}

/** A kind's tasks, in order. With one share, `resolve` does in memory all that the stages between do for several. */
export function kindTasks({ kind, isScored }: KindPlan, { shares }: Layout): KindTask[] {
  const spread = shares > 1 ? shares : 0;
  const scored = isScored ? spread : 0;
  const counts = {
    survey: 1,
    count: spread,
    block: scored && 1,
    deal: scored,
    score: scored,
    group: spread && 1,
    move: spread,
    resolve: shares,
  };
  return KIND_STAGES.flatMap((stage) => Array.from({ length: counts[stage] }, (_, share) => ({ stage, kind, share })));
}

/** The tasks of the next stage that has any. They can run at the same time. None means that the run is over. */
export async function nextTasks(pool: Pool, runId: number, after: Stage | undefined): Promise<Task[]> {
  if (after === undefined) return [{ stage: 'plan' }];
  const run = await readRun(pool, runId);
  if (after === 'publish' || run?.status !== 'running') return [];
  const plan = run.plan as RunPlan;
  if (plan.chunks.length === 0 || after === 'resolve') return [{ stage: 'publish' }];
  if (after === 'plan') return plan.chunks.map((_, chunk) => ({ stage: 'conform', chunk }));
  const census = await censusOfRun(pool, runId, plan);
  const tasks = plan.kinds.flatMap((kind) =>
    kind.wholeBecause ? kindTasks(kind, layoutOf(census, plan, kind.kind)) : [],
  );
  const stage = STAGES.slice(STAGES.indexOf(after) + 1).find((later) => tasks.some((task) => task.stage === later));
  return tasks.filter((task) => task.stage === stage);
}
