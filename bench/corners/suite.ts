import { join } from 'node:path';
import type { Database } from '../../src/db/database.js';
import { latencyOf } from '../latency.js';
import { withServer, withService } from '../server.js';
import { CLI, settle, sourceFiles, withDatabaseAt, type Workbench } from '../workbench.js';
import { BATCH_CASES } from './batch-cases.js';
import { COMMAND_CASES } from './command-cases.js';
import { untimed } from './coverage.js';
import { operationsNamed, send } from './operations.js';
import { READING_CASES } from './reading-cases.js';
import type { RouteCase } from './route-case.js';
import { SEARCH_CASES } from './search-cases.js';
import { Site } from './site.js';
import { SMALL_SIZE, writeSources, type Size } from './sources.js';
import { STEWARD_CASES } from './steward-cases.js';
import { drawSubjects } from './subjects.js';
import { tableOf, Timings } from './timings.js';
import { WRITING_CASES } from './writing-cases.js';

const ROUTE_CASES = [...SEARCH_CASES, ...READING_CASES, ...BATCH_CASES, ...STEWARD_CASES, ...WRITING_CASES];

/** The commands that are timed with no server up, each with its row. */
const STAGES = {
  dedupe: '`dedupe` of the civic set',
  evaluate: '`evaluate` of its result',
  import: '`import` of all sources',
  run: 'The first `run`',
  worker: '`worker` and `serve`, until they are ready',
  serve: '`worker` and `serve`, until they are ready',
  'db stop': '`db stop`',
};

/** The operations of the API and the commands that the suite has no case for. */
export const untimedCorners = (): string[] =>
  untimed(
    ROUTE_CASES.map(({ operations }) => operations),
    [...Object.keys(STAGES), ...COMMAND_CASES.map(({ line }) => line)],
  );

/** Times every route and command, on data of all kinds at two sizes, to find any that stands out. */
export async function benchCorners(bench: Workbench, records: number): Promise<void> {
  const missing = untimedCorners();
  if (missing.length > 0) throw new Error(`There is no case for ${missing.join(', ')}`);
  const at = (size: Size) => bench.withHome((home) => new Tour(bench, home).through(size));
  console.log(await tableOf({ Small: await at(SMALL_SIZE), Reference: await at({ records, share: 1 }) }));
}

/** One installation, from empty to stopped. */
class Tour {
  private readonly timings = new Timings();

  constructor(
    private readonly bench: Workbench,
    private readonly home: string,
  ) {}

  async through(size: Size): Promise<Timings> {
    const stage = (line: keyof typeof STAGES, ...rest: string[]) => this.timeCommand(STAGES[line], line, rest);
    const [set, clusters] = [await this.bench.civicSet(size.records), join(this.home, 'clusters.csv')];
    await stage('dedupe', ...(await sourceFiles(set)), '--out', clusters);
    await stage('evaluate', '--truth', join(set, 'truth.csv'), '--clusters', clusters);
    await withDatabaseAt(this.home, async (database) => {
      await stage('import', ...(await writeSources(this.bench, size)));
      await stage('run');
      await settle(database);
      await this.timeServed(database);
    });
    await stage('db stop');
    return this.timings;
  }

  private async timeServed(database: Database): Promise<void> {
    const subjects = await drawSubjects(database.pool);
    const stopwatch = (command: 'worker' | 'serve') => {
      const start = performance.now();
      return async () => this.timings.add(STAGES[command], command, performance.now() - start);
    };
    await withService(this.bench.scratch, 'worker', { DATABASE_URL: database.url }, stopwatch('worker'));
    const isServing = stopwatch('serve');
    await withServer(this.bench.scratch, database, async (served) => {
      await isServing();
      const site = new Site(served, subjects, this.home);
      for (const routeCase of ROUTE_CASES) await this.timeRoutes(site, routeCase);
      for (const { row, line, rest } of COMMAND_CASES) await this.timeCommand(row, line, (await rest?.(site)) ?? []);
    });
  }

  private async timeRoutes(site: Site, { row, operations, note = '', inputs }: RouteCase): Promise<void> {
    for (const operation of operationsNamed(operations)) {
      const { p50 } = await latencyOf(await inputs(site, operation), (input) =>
        send(site.served.client, operation, input),
      );
      this.timings.add(row, `${operation.id} ${note}`, p50);
    }
  }

  private async timeCommand(row: string, line: string, rest: unknown[]): Promise<void> {
    const env = { NAMESAKE_HOME: this.home, DATABASE_URL: undefined };
    const { seconds } = await this.bench.timed(process.execPath, [CLI, ...line.split(' '), ...rest.map(String)], env);
    this.timings.add(row, `namesake ${line}`, 1000 * seconds);
  }
}
