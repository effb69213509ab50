import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import type { ConformedJob, ConformJob } from './conform-job.js';

/** Threads that read and conform stretches of files. */
export class ConformThreads {
  private readonly pool: Piscina<ConformJob, ConformedJob>;
  private readonly running = new Set<Promise<unknown>>();

  constructor(private readonly size: number) {
    this.pool = new Piscina({
      filename: createRequire(import.meta.url).resolve('#workers/conform'),
      minThreads: size,
      maxThreads: size,
      // A thread's next job is already with it, so it never waits on the main thread.
      concurrentTasksPerWorker: 2,
      // With room for a whole job, most of what the job allocates dies before any collection sees it.
      resourceLimits: { maxYoungGenerationSizeMb: Number(process.env.Y ?? 192) },
    });
  }

  /** Waits until a job would not have to queue, so that a file is read no faster than it is conformed. */
  async ready(): Promise<void> {
    while (this.running.size >= 2 * this.size) await Promise.race(this.running);
  }

  run(job: ConformJob): Promise<ConformedJob> {
    const result = this.pool.run(job);
    const settled: Promise<unknown> = result.catch(() => undefined).then(() => this.running.delete(settled));
    this.running.add(settled);
    return result;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
