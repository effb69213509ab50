// The `run` table is the record of what was asked for; the queue only delivers the work. So a request is safe once
// its row commits, whatever becomes of Redis.
import { and, desc, eq, getTableColumns, inArray, lt, sql } from 'drizzle-orm';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import { LOCKS } from '../db/locks.js';
import { type Client, inTransaction, orm, type Pool, type Queryable } from '../db/pool.js';
import { runRequest } from '../db/schema/jobs.js';
import { run } from '../db/schema/runs.js';
import { UserError } from '../normalize/errors.js';

export const RUNS_CHANNEL = 'namesake_runs';

const { plan: _plan, ...withReport } = getTableColumns(run);
const { report: _report, ...summary } = withReport;

export type Run = Omit<typeof run.$inferSelect, 'plan'>;
export type RunStatus = Run['status'];
export type RunOptions = { full: boolean; dry_run: boolean; kind?: string | null };

const UNFINISHED: RunStatus[] = ['queued', 'running'];
export const isUnfinished = (status: RunStatus): boolean => UNFINISHED.includes(status);

const INPUTS = `
  select concat_ws('/',
    (select count(*) || ':' || max(id) from load),
    (select count(*) || ':' || sum(revision) from source),
    (select count(*) || ':' || extract(epoch from max(changed_at)) from setting),
    (select max(id) from version)) as inputs`;

const wakeWorkers = (db: Queryable) => db.query(`notify ${RUNS_CHANNEL}`);

/** Queues a run, or joins one that will do the same work. Call it in a transaction. */
export async function requestRunIn(client: Client, options: RunOptions, actor: string) {
  await client.query('select pg_advisory_xact_lock($1)', [LOCKS.runQueue]);
  const { inputs } = (await client.query<{ inputs: string }>(INPUTS)).rows[0];
  const { full, dry_run, kind = null } = options;
  const [same] = await orm(client)
    .select(withReport)
    .from(run)
    .innerJoin(runRequest, eq(runRequest.run_id, run.id))
    .where(
      and(
        eq(run.full, full),
        eq(run.dry_run, dry_run),
        sql`kind is not distinct from ${kind} and approved_by is null`,
        sql`(status = 'queued' or (status = 'running' and inputs = ${inputs}))`,
      ),
    );
  if (same) return { run: same, joined: true };
  const [queued] = await orm(client)
    .insert(run)
    .values({ full, dry_run, kind, requested_by: actor })
    .returning(withReport);
  await orm(client).insert(runRequest).values({ run_id: queued.id, inputs });
  await wakeWorkers(client);
  return { run: queued, joined: false };
}

export const requestRun = (pool: Pool, options: RunOptions, actor: string) =>
  inTransaction(pool, (client) => requestRunIn(client, options, actor));

export async function getRun(db: Queryable, id: number): Promise<Run> {
  const [found] = await orm(db).select(withReport).from(run).where(eq(run.id, id));
  if (!found) throw new UserError(`There is no run ${id}`, 'not_found');
  return found;
}

/** Newest first, without their reports. */
export const listRuns = (
  db: Queryable,
  { limit, before, status }: { limit: number; before?: number; status?: RunStatus },
) =>
  orm(db)
    .select(summary)
    .from(run)
    .where(and(before ? lt(run.id, before) : undefined, status && eq(run.status, status)))
    .orderBy(desc(run.id))
    .limit(limit);

/** Changes a run only if it is in one of the states `from`, so that of two rivals one wins. */
async function move(db: Queryable, id: number, from: RunStatus[], change: PgUpdateSetSource<typeof run>) {
  const moved = await orm(db)
    .update(run)
    .set(change)
    .where(and(eq(run.id, id), inArray(run.status, from)))
    .returning(withReport);
  if (moved.length > 0) await wakeWorkers(db);
  return moved.at(0);
}

async function refuse(db: Queryable, id: number, rule: string): Promise<never> {
  const { status } = await getRun(db, id);
  throw new UserError(`Run ${id} has the status "${status}"; ${rule}`, 'conflict');
}

/** Cancels a run that is waiting, at work or held. Workers notice wherever they are, and it can no longer publish. */
export async function cancelRun(db: Queryable, id: number, actor: string): Promise<Run> {
  const change = { status: 'cancelled', reason: `Cancelled by ${actor}`, finished_at: sql`now()` } as const;
  return (await move(db, id, [...UNFINISHED, 'held'], change)) ?? refuse(db, id, 'it is too late to cancel it');
}

export async function approveRun(db: Queryable, id: number, actor: string): Promise<Run> {
  const change = {
    status: 'queued',
    approved_by: actor,
    reason: null,
    stage: null,
    progress: 0,
    finished_at: null,
  } as const;
  return (await move(db, id, ['held'], change)) ?? refuse(db, id, 'only a held run can be approved');
}

export const failRun = (db: Queryable, id: number, reason: string) =>
  move(db, id, UNFINISHED, { status: 'failed', reason, finished_at: sql`now()` });

/** The run that is under way, or else the one whose turn it is. */
export async function nextRunId(db: Queryable): Promise<number | undefined> {
  const runs = await orm(db)
    .select({ id: run.id })
    .from(run)
    .where(inArray(run.status, UNFINISHED))
    .orderBy(sql`status = 'running' desc`, run.id)
    .limit(1);
  return runs.at(0)?.id;
}

/** Marks a run as running, if it is its turn. */
export const beginRun = (pool: Pool, id: number): Promise<void> =>
  inTransaction(pool, async (client) => {
    await client.query('select pg_advisory_xact_lock($1)', [LOCKS.runQueue]);
    if ((await nextRunId(client)) === id)
      await move(client, id, ['queued'], { status: 'running', started_at: sql`now()` });
  });
