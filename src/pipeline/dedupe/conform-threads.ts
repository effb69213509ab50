import { createRequire } from 'node:module';
import { Piscina } from 'piscina';
import { sumOf } from '../../normalize/sum.js';
import type { ConformedJob, ConformJob } from './conform-job.js';

// In characters. Each job parses its distinct cities and names anew: jobs of 2 MB took a fifth more time than of 32.
const LONGEST_JOB = 24 << 20;
const SHORTEST_JOB = 2 << 20;

/** Threads that read and conform stretches of files. */
export class ConformThreads {
  private readonly pool: Piscina<ConformJob, ConformedJob>;
  private readonly running = new Set<Promise<unknown>>();

  /** @param left The size of all that is to be read. */
  constructor(
    private readonly size: number,
    private left: number,
  ) {
    this.pool = new Piscina({
      filename: createRequire(import.meta.url).resolve('#workers/conform'),
      minThreads: size,
      maxThreads: size,
      // Twice the default, so that more of what a job allocates dies before any collection sees it.
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
  }

  /** Jobs shorten toward the end, so that the threads finish together. Packed files outrun their size, and do not. */
  get jobLength(): number {
    return this.left < 0 ? LONGEST_JOB : Math.min(LONGEST_JOB, Math.max(SHORTEST_JOB, this.left / (this.size + 1)));
  }

  /** Waits until no job is queued, so that a file is read no faster than it is conformed. */
  async ready(): Promise<void> {
    while (this.running.size > this.size) await Promise.race(this.running);
  }

  run(job: ConformJob): Promise<ConformedJob> {
    this.left -= sumOf(job.pieces, (piece) => piece.text.length);
    const result = this.pool.run(job);
    const settled: Promise<unknown> = result.catch(() => undefined).then(() => this.running.delete(settled));
    this.running.add(settled);
    return result;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
