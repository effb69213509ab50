import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { workOn, type Job, type JobResult } from './jobs.js';
import type { LinkageSpec } from './spec.js';

/** Below this, a thread takes longer to start and warm up than it saves. */
const ROWS_FOR_EACH_THREAD = 150_000;

/** The calling thread and its helpers. They take a job's pieces from one counter, so none waits while work is left. */
export class Crew {
  private readonly workers: Worker[];
  private failure: Error | undefined;

  constructor(
    private readonly spec: LinkageSpec,
    threads: number,
    rows: number,
  ) {
    const helpers = Math.min(threads - 1, Math.floor(rows / ROWS_FOR_EACH_THREAD));
    this.workers = Array.from({ length: helpers }, () =>
      new Worker(createRequire(import.meta.url).resolve('#workers/score'), { workerData: spec.name }).on(
        'error',
        (error) => (this.failure = error),
      ),
    );
  }

  /** The results of the job's pieces, in order. */
  async run<J extends Job>(job: J, pieces: number): Promise<JobResult<J>[]> {
    if (this.failure) throw this.failure;
    const share = { job, pieces, taken: new Int32Array(new SharedArrayBuffer(4)) };
    for (const worker of this.workers) worker.postMessage(share);
    const done = workOn(this.spec, share);
    for (const [theirs] of await Promise.all(this.workers.map((worker) => once(worker, 'message')))) {
      done.push(...(theirs as typeof done));
    }
    return done.sort((a, b) => a.piece - b.piece).map(({ result }) => result as JobResult<J>);
  }

  dismiss(): void {
    for (const worker of this.workers) void worker.terminate();
  }
}
