import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Papa from 'papaparse';
import { isUnfinished, type Run } from '../../src/jobs/runs.js';
import type { KindName } from '../../src/kinds/fields.js';
import type { Served } from '../server.js';
import { operationsNamed, send, type Input } from './operations.js';
import type { Subject, Subjects } from './subjects.js';

/** Fewer entities than this are never enough to hold a run. */
const RETIRED_TO_HOLD = 20;

/** A served database, and the ways to prepare a case on it. None of them is timed. */
export class Site {
  private readonly taken = new Set<Subject>();

  constructor(
    readonly served: Served,
    readonly subjects: Subjects,
    private readonly scratch: string,
  ) {}

  pathOf(file: string): string {
    return join(this.scratch, file);
  }

  call<T>(id: string, input: Input = {}): Promise<T> {
    return send<T>(this.served.client, operationsNamed(id)[0], input);
  }

  async list<T>(id: string, input: Input = {}): Promise<T[]> {
    return (await this.call<{ data: T[] }>(id, input)).data;
  }

  async select<T extends Input>(sql: string): Promise<T[]> {
    return (await this.served.pool.query<T>(sql)).rows;
  }

  /** Entities that no other case has changed. */
  take(kind: KindName, count: number): Subject[] {
    const taken = this.subjects[kind].usual.filter((subject) => !this.taken.has(subject)).slice(0, count);
    for (const subject of taken) this.taken.add(subject);
    return taken;
  }

  /** A user's list of entities that are already served, as CSV. */
  listOf(kind: KindName): Buffer {
    const rows = this.subjects[kind].usual.map(({ fields }, id) => ({ id, ...fields }));
    return Buffer.from(Papa.unparse(rows, { columns: [...new Set(rows.flatMap(Object.keys))] }));
  }

  /** The same request, after following its cursor for so many pages or to the last. */
  async deep(id: string, input: Input, pages: number): Promise<Input> {
    const { next_cursor: cursor } = await this.call<{ next_cursor: string | null }>(id, input);
    return cursor && pages > 0 ? this.deep(id, { ...input, cursor }, pages - 1) : input;
  }

  async finished({ id }: Pick<Run, 'id'>): Promise<Run> {
    for (; ; await sleep(20)) {
      const run = await this.call<Run>('getRun', { id });
      if (!isUnfinished(run.status)) return run;
    }
  }

  async run(): Promise<Run> {
    return this.finished(await this.call<Run>('startRun'));
  }

  /** The id of a run that is held for retiring the addresses of a source that came and went. */
  async heldRun(): Promise<number> {
    const name = `held-${Date.now()}`;
    const lines = Array.from({ length: RETIRED_TO_HOLD }, (_, at) => `${at + 1} Heldback Lane Apt ${Date.now()},04101`);
    const body = Buffer.from(['address,zip', ...lines].join('\n'));
    await this.call('changeSettings', { body: { hold_retired_share: 1 } });
    await this.call('uploadFile', { name, kind: 'address', body });
    await this.run();
    await this.call('changeSettings', { body: { hold_retired_share: 0 } });
    await this.call('removeSource', { name });
    return (await this.run()).id;
  }
}
