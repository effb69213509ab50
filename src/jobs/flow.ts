// A run is a BullMQ flow. Its parent job adds the tasks of one stage as children, waits for them, and goes on to the
// next stage, whose tasks are known only then. Every job may be delivered twice, and is written for it.
import { type Job, WaitingChildrenError } from 'bullmq';
import type { Logger } from 'pino';
import { causeOf, isOutage } from '../db/failures.js';
import type { Pool } from '../db/pool.js';
import { nextTasks, type Task } from '../pipeline/tasks.js';
import type { RunQueue } from './queue.js';
import { beginRun, failRun, getRun } from './runs.js';
import { countWorkers, endSessions, taskSession, withSessionName } from './sessions.js';
import type { TaskFailure, TaskThreads } from './threads.js';

export interface FlowContext {
  pool: Pool;
  databaseUrl: string;
  queue: RunQueue;
  threads: TaskThreads;
  /** Whether workers may be on other machines, so that dealing the run out in shares can pay. */
  fansOut: boolean;
  log: Logger;
}

type RunJob = Job<{ runId: number; stage?: Task['stage'] }>;
type TaskJob = Job<{ runId: number; task: Task }>;

const ATTEMPTS: Record<TaskFailure['nature'], number> = { certain: 1, unknown: 3, outage: 600 };
/** A task whose workers keep dying is probably what kills them. */
const MOST_STALLS = 5;
// Jobs never fail for good in the queue: they give up by failing their run, which keeps the cause.
const JOB_OPTIONS = { attempts: 2 ** 30, backoff: 1000, removeOnComplete: true, removeOnFail: true };

/** Puts a run's parent job in the queue, unless it is there. */
export async function enqueueRun(queue: RunQueue, runId: number): Promise<void> {
  await queue.add('run', { runId }, { ...JOB_OPTIONS, jobId: `run-${runId}` });
}

async function addStage({ queue, log }: FlowContext, job: RunJob, tasks: Task[]): Promise<void> {
  const { runId } = job.data;
  const [{ stage }] = tasks;
  const parent = { id: `${job.id}`, queue: job.queueQualifiedName };
  await queue.addBulk(
    tasks.map((task, at) => ({
      name: 'task',
      data: { runId, task },
      opts: { ...JOB_OPTIONS, jobId: `${job.id}-${stage}-${at}`, parent, ignoreDependencyOnFailure: true },
    })),
  );
  await job.updateData({ runId, stage });
  log.info({ run: runId, stage, tasks: tasks.length }, 'stage queued');
}

export async function advanceRun(context: FlowContext, job: RunJob, token: string): Promise<void> {
  const { pool, log } = context;
  const { runId } = job.data;
  if (!job.data.stage) await beginRun(pool, runId);
  for (;;) {
    if (job.data.stage && (await job.moveToWaitingChildren(token))) throw new WaitingChildrenError();
    const { status } = await getRun(pool, runId);
    if (status === 'failed' || status === 'cancelled') {
      // Loaded late: the pipeline's code is otherwise needed only in threads.
      const { discardRunData } = await import('../pipeline/run-task.js');
      await discardRunData(pool, runId);
    }
    if (status !== 'running') return log.info({ run: runId, status }, 'run ended');
    const tasks = await nextTasks(pool, runId, job.data.stage).catch(async (error: unknown) => {
      if (isOutage(error)) throw error;
      await failRun(pool, runId, causeOf(error).message);
    });
    if (tasks?.length) await addStage(context, job, tasks);
    else await failRun(pool, runId, 'The run ended without publishing');
  }
}

export async function performTask(
  context: FlowContext,
  job: TaskJob,
  signal: AbortSignal,
  ownsJob: () => Promise<boolean>,
) {
  const { pool, threads, log } = context;
  const { runId, task } = job.data;
  const session = taskSession(`${job.id}`);
  // Whoever had this task before may be dead or frozen in the middle of a transaction.
  await endSessions(pool, session);
  if ((await getRun(pool, runId)).status !== 'running') return;
  const workers = context.fansOut ? await countWorkers(pool) : 1;
  const failure: TaskFailure | undefined =
    job.stalledCounter >= MOST_STALLS
      ? { reason: `${MOST_STALLS} workers died in this task; they may be short of memory`, nature: 'certain' }
      : await threads.run({ databaseUrl: withSessionName(context.databaseUrl, session), workers, runId, task }, signal);
  if (!failure) return;
  if (!(await ownsJob())) {
    log.warn({ run: runId, stage: task.stage }, 'task lost to another worker');
    throw new Error('Another worker has taken this task');
  }
  // The server goes on with a statement after its client has gone.
  await endSessions(pool, session);
  if ((await getRun(pool, runId)).status !== 'running') return;
  log.warn(
    { run: runId, stage: task.stage, nature: failure.nature },
    signal.aborted ? 'task given back' : 'task failed',
  );
  if (signal.aborted || job.attemptsMade + 1 < ATTEMPTS[failure.nature])
    throw new Error('The task will be tried again');
  await failRun(pool, runId, `In the ${task.stage} stage: ${failure.reason}`);
}
