import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { workOn, type Done, type JobName, type JobOf, type JobShare, type ResultOf } from './jobs.js';
import type { LinkageSpec } from './spec.js';

/** Below this, a thread takes longer to start and warm up than it saves. */
const ROWS_FOR_EACH_THREAD = 150_000;
/** While a thread warms up, its compiler fills another core. With none to spare, a helper slowed 200,000 rows down. */
const ROWS_FOR_EACH_CROWDED_THREAD = 500_000;

const helpersFor = (threads: number, rows: number): number =>
  Math.floor(
    Math.max(
      Math.min(threads / 2 - 1, rows / ROWS_FOR_EACH_THREAD),
      Math.min(threads - 1, rows / ROWS_FOR_EACH_CROWDED_THREAD),
    ),
  );

/** The calling thread and its helpers. They take a job's pieces from one counter, so none waits while work is left. */
export class Crew {
  private readonly workers: Worker[];
  private failure: Error | undefined;
  /** The pieces of the present job that are done. */
  private done: Done[] = [];
  private wake: (() => void) | undefined;

  constructor(
    private readonly spec: LinkageSpec,
    threads: number,
    rows: number,
  ) {
    this.workers = Array.from({ length: helpersFor(threads, rows) }, () =>
      new Worker(createRequire(import.meta.url).resolve('#workers/score'), { workerData: spec.name })
        .on('message', (theirs: Done[]) => {
          this.done.push(...theirs);
          this.wake?.();
        })
        .on('error', (error) => {
          this.failure = error;
          this.wake?.();
        }),
    );
  }

  /** The results of the job's pieces, in order. */
  run<Name extends JobName>(name: Name, job: JobOf<Name>, pieces: number): Promise<ResultOf<Name>[]> {
    return this.start(name, job, pieces)();
  }

  /** Sets the helpers to work while the caller does something else. It must join them before it starts another job. */
  start<Name extends JobName>(name: Name, job: JobOf<Name>, pieces: number): () => Promise<ResultOf<Name>[]> {
    const taken = this.workers.length > 0 ? new Int32Array(new SharedArrayBuffer(4)) : new Int32Array(1);
    const share: JobShare<Name> = { name, job, pieces, taken };
    for (const worker of this.workers) worker.postMessage(share);
    return async () => {
      this.done.push(...workOn(this.spec, share));
      while (this.done.length < pieces && !this.failure) await new Promise<void>((wake) => (this.wake = wake));
      if (this.failure) throw this.failure;
      const done = this.done.splice(0).sort((a, b) => a.piece - b.piece);
      return done.map(({ result }) => result as ResultOf<Name>);
    };
  }

  dismiss(): void {
    for (const worker of this.workers) void worker.terminate();
  }
}
