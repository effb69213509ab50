import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readConfig } from '../src/config.js';
import { stopCluster } from '../src/db/cluster/cluster.js';
import { openDatabase, type Database } from '../src/db/database.js';
import { packagePath } from '../src/package.js';

export const REFERENCE_SIZE = 2_362_852;
/** With this share of the voters in the lists too, 9.9M records have a voter file of over 8.2M. */
const IN_LISTS = 0.15;
export const CLI = packagePath('dist/src/cli/main.js');

export interface Cost {
  seconds: number;
  megabytes: number;
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
  falsePairs: number;
}

export const round = (value: number, digits = 2): number => Number(value.toFixed(digits));

/** The yardsticks, the peers and a scratch directory, with the ways to run them. */
export class Workbench {
  constructor(
    /** Holds `bench/` and `data/`. */
    readonly yardsticks: string,
    /** An environment with Splink and Meilisearch. */
    readonly peers: string,
    readonly scratch: string,
    readonly seed: number,
  ) {}

  /** Runs a program to its end under GNU time. */
  async timed(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Cost & { stdout: string }> {
    const costFile = join(this.scratch, `cost-${performance.now()}`);
    const start = performance.now();
    const child = spawn('time', ['-f', '%M', '-o', costFile, program, ...args], { env: { ...process.env, ...env } });
    const output = { stdout: '', stderr: '' };
    child.stdout.on('data', (text: Buffer) => (output.stdout += text));
    child.stderr.on('data', (text: Buffer) => (output.stderr += text));
    const [code] = (await once(child, 'close')) as [number];
    const seconds = round((performance.now() - start) / 1000);
    if (code !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${output.stderr.slice(-2000)}`);
    const megabytes = Math.round(Number(await readFile(costFile, 'utf8')) / 1024);
    await rm(costFile);
    return { seconds, megabytes, stdout: output.stdout };
  }

  namesake(args: string[], database?: Database) {
    return this.timed(process.execPath, [CLI, ...args], { DATABASE_URL: database?.url });
  }

  yardstick(name: string, ...args: string[]) {
    return this.timed(process.execPath, [
      '--max-old-space-size=16000',
      resolve(this.yardsticks, 'bench', name),
      ...args,
    ]);
  }

  splink(set: string, out: string, thresholds: number[]) {
    const script = join(this.yardsticks, 'bench/splink_peer.py');
    return this.timed(join(this.peers, 'bin/python'), [script, set, out, ...thresholds.map(String)]);
  }

  /** The directory of a generated civic set, which is made once. */
  civicSet(records: number): Promise<string> {
    return this.generated('civic', 'generate.mjs', records);
  }

  /** A civic set in which every person is a voter, and few are in the lists. */
  async voterSet(records: number): Promise<string> {
    const original = join(this.yardsticks, 'bench/generate.mjs');
    const generator = (await readFile(original, 'utf8'))
      .replace(
        /(?<=function emitPerson[^]*?)if \(chance\(0\.16\)\)([^]*?\n {2}\})/,
        `$1\nif (!chance(${IN_LISTS})) return;`,
      )
      // The voter file is longer than a string can be.
      .replace(
        "`id,${header}\\n${lines.join('')}`",
        'Buffer.concat([`id,${header}\\n`, ...lines].map((line) => Buffer.from(line)))',
      )
      .replace("'./csv.mjs'", JSON.stringify(join(this.yardsticks, 'bench/csv.mjs')))
      .replaceAll('import.meta.url', JSON.stringify(pathToFileURL(original)));
    await writeFile(join(this.scratch, 'voters.mjs'), generator);
    return this.generated('voters', join(this.scratch, 'voters.mjs'), records);
  }

  private async generated(name: string, generator: string, records: number): Promise<string> {
    const directory = join(this.scratch, `${name}-${records}-${this.seed}`);
    if (!existsSync(join(directory, 'truth.csv')))
      await this.yardstick(generator, directory, `${records}`, `${this.seed}`);
    return directory;
  }

  async score(set: string, clusters: string, column = 'entity'): Promise<Score> {
    const truth = (await readdir(set)).find((name) => name.startsWith('truth.')) ?? 'truth.csv';
    const { stdout } = await this.yardstick('score.mjs', join(set, truth), clusters, column);
    const { precision, recall, f1, falsePairs } = JSON.parse(stdout) as Score;
    return { precision, recall, f1, falsePairs };
  }

  /** A `NAMESAKE_HOME` of its own, which is removed afterwards with its private cluster. */
  async withHome<T>(work: (home: string) => Promise<T>): Promise<T> {
    const home = await mkdtemp(join(this.scratch, 'home-'));
    try {
      return await work(home);
    } finally {
      await stopCluster(home, 'SIGQUIT');
      await rm(home, { recursive: true, force: true });
    }
  }

  withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T> {
    return this.withHome((home) => withDatabaseAt(home, work));
  }
}

/** The private cluster under `home`, with the default settings. */
export async function withDatabaseAt<T>(home: string, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(readConfig({ NAMESAKE_HOME: home }));
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

export async function sourceFiles(set: string): Promise<string[]> {
  const names = (await readdir(set)).filter((name) => /\.csv(\.gz)?$/.test(name) && !name.startsWith('truth.'));
  return names.map((name) => join(set, name));
}

/** Does now what autovacuum and the checkpointer would do in the minutes after a load, while requests are timed. */
export async function settle({ pool }: Database): Promise<void> {
  await pool.query('vacuum analyze');
  await pool.query('checkpoint');
}

export function show(title: string, figures: unknown): void {
  console.log(`\n${title}`);
  console.table(figures);
}
