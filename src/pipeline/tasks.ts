import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { orm, type Queryable } from '../db/pool.js';
import { run as runTable } from '../db/schema/runs.js';
import { KIND_NAMES } from '../kinds/fields.js';
import type { Run, RunPlan } from './plan.js';

export const STAGES = ['plan', 'conform', 'block', 'score', 'resolve', 'publish'] as const;
export type Stage = (typeof STAGES)[number];

/** A piece of a run. Any worker can do it, and doing it twice is harmless. */
export const taskSchema = z.discriminatedUnion('stage', [
  z.object({ stage: z.literal('plan') }),
  z.object({ stage: z.literal('conform'), chunk: z.int().nonnegative() }),
  z.object({ stage: z.literal('block'), kind: z.enum(KIND_NAMES) }),
  z.object({ stage: z.literal('score'), kind: z.enum(KIND_NAMES), share: z.int().nonnegative() }),
  z.object({ stage: z.literal('resolve'), kind: z.enum(KIND_NAMES) }),
  z.object({ stage: z.literal('publish') }),
]);
export type Task = z.infer<typeof taskSchema>;

export async function readRun(db: Queryable, runId: number): Promise<Run | undefined> {
  return (await orm(db).select().from(runTable).where(eq(runTable.id, runId))).at(0);
}

/** The tasks of the next stage that has any. They can run at the same time. None means that the run is over. */
export async function nextTasks(db: Queryable, runId: number, after: Stage | undefined): Promise<Task[]> {
  if (after === undefined) return [{ stage: 'plan' }];
  const run = await readRun(db, runId);
  if (after === 'publish' || run?.status !== 'running') return [];
  const { chunks, kinds } = run.plan as RunPlan;
  if (chunks.length === 0 || after === 'resolve') return [{ stage: 'publish' }];
  if (after === 'plan') return chunks.map((_, chunk) => ({ stage: 'conform', chunk }));
  const shared = kinds.filter(({ shares }) => shares > 0);
  if (after === 'conform' && shared.length > 0) return shared.map(({ kind }) => ({ stage: 'block', kind }));
  if (after === 'block') {
    return shared.flatMap(({ kind, shares }) =>
      Array.from({ length: shares }, (_, share): Task => ({ stage: 'score', kind, share })),
    );
  }
  return kinds.filter((kind) => kind.wholeBecause).map(({ kind }) => ({ stage: 'resolve', kind }));
}
