import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { memoryMegabytes } from '../db/cluster/tuning.js';
import type { Task } from '../pipeline/tasks.js';

export interface TaskOrder {
  databaseUrl: string;
  threads: number;
  workers: number;
  runId: number;
  task: Task;
}

/** An error loses its class and code on the way out of a thread, so it is sent as data. */
export interface TaskFailure {
  reason: string;
  /** `outage`: worth trying until the database is back. `certain`: it would only fail again. */
  nature: 'outage' | 'certain' | 'unknown';
}

/** An idle thread is ended after this long, which gives its memory back. */
const IDLE_MS = 120_000;

/** Threads for tasks, which keep the worker's event loop free to renew its locks and to serve requests. */
export class TaskThreads {
  private readonly pool: Piscina<TaskOrder | undefined, TaskFailure | undefined>;
  private warming?: Promise<unknown>;

  constructor(readonly size: number) {
    this.pool = new Piscina({
      filename: createRequire(import.meta.url).resolve('#workers/task'),
      minThreads: 0,
      maxThreads: size,
      idleTimeout: IDLE_MS,
      atomics: 'disabled',
      // Node's own limit is at most 4 GB, whatever the machine has.
      resourceLimits: { maxOldGenerationSizeMb: Math.floor(memoryMegabytes() * 0.8), maxYoungGenerationSizeMb: 192 },
    });
  }

  /** Starts loading the pipeline's code before the first task needs it. */
  warmUp(): void {
    this.warming = this.pool.run(undefined).catch(() => undefined);
  }

  async run(order: Omit<TaskOrder, 'threads'>, signal: AbortSignal): Promise<TaskFailure | undefined> {
    // The pool would take a thread that is still loading for a busy one, and load a second.
    await this.warming;
    try {
      return await this.pool.run({ ...order, threads: this.size }, { signal });
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== 'ERR_WORKER_OUT_OF_MEMORY') return { reason: message, nature: 'unknown' };
      return { reason: `The worker ran out of memory; it has ${memoryMegabytes()} MB`, nature: 'certain' };
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
