import { once } from 'node:events';
import type { Logger } from 'pino';
import type { Config } from '../config.js';
import { createFirstKey, createSignInKey } from '../db/keys.js';
import type { Pool } from '../db/pool.js';
import { requestRun } from '../jobs/runs.js';
import { TaskThreads } from '../jobs/threads.js';
import { type RunWorker, startWorker } from '../jobs/worker.js';
import { createLog } from '../log.js';
import { type Environment, stopSignal } from './command.js';
import { followRun } from './follow-run.js';
import { note } from './output.js';
import { describeRun } from './run-report.js';

const LOOPBACK = ['127.0.0.1', '::1', 'localhost'];

const graceOf = (config: Config) => config.NAMESAKE_DRAIN_SECONDS * 1000;
const stopped = (signal: AbortSignal) => signal.aborted || once(signal, 'abort');
const lastingWorker = (environment: Environment, log: Logger) =>
  startWorker({ ...environment, log, threads: new TaskThreads(environment.config.NAMESAKE_THREADS), scheduled: true });

async function signInLines(pool: Pool, config: Config, origin: string): Promise<string[]> {
  const firstKey = config.NAMESAKE_ADMIN_KEY ? undefined : await createFirstKey(pool);
  // A deployed server's output is collected as a log, where no key belongs unless it is the only way in.
  const watched = process.stderr.isTTY || (LOOPBACK.includes(config.HOST) && !config.NAMESAKE_ADMIN_KEY);
  const linkKey = firstKey ?? (watched ? await createSignInKey(pool) : undefined);
  const otherwise = config.NAMESAKE_ADMIN_KEY ? `open ${origin}/#key=KEY with NAMESAKE_ADMIN_KEY as KEY, or ` : '';
  return [
    linkKey ? `  Sign in    ${origin}/#key=${linkKey}` : `  Sign in    ${otherwise}run \`namesake keys link\``,
    ...(firstKey ? [`  Admin key  ${firstKey}  (shown only this once)`] : []),
  ];
}

async function adviceIfEmpty(pool: Pool): Promise<string[]> {
  if ((await pool.query('select from source limit 1')).rowCount) return [];
  const [namesake, demo] =
    process.env.npm_lifecycle_event === 'start'
      ? ['npx namesake', 'npm start -- --demo']
      : ['namesake', 'namesake serve --demo'];
  return [
    '',
    "There is no data yet. Drop a file on the console's Sources page, or in another terminal:",
    `  ${namesake} import voters.csv && ${namesake} run`,
    `To look around with fictional data instead: ${demo}`,
  ];
}

async function resolveDemo(pool: Pool, environment: Environment, stop: AbortSignal): Promise<void> {
  const { loadDemo } = await import('../demo/load.js');
  note('Loading and resolving the fictional records of Imaginary County, Kansas. Try a search for "Bob Bramblewick".');
  await loadDemo(pool);
  const { run } = await requestRun(pool, { full: false, dry_run: false }, 'demo');
  note(describeRun({ ...(await followRun(pool, environment, run.id, stop)), report: null }));
}

/** Serves until SIGINT or SIGTERM, then drains. */
export async function serve(pool: Pool, environment: Environment, flags: { worker: boolean; demo?: boolean }) {
  const { config } = environment;
  const { startServer } = await import('../http/server.js');
  const log = createLog(config);
  const stop = stopSignal();
  const server = await startServer({ pool, config }, log);
  let worker: RunWorker | undefined;
  try {
    if (flags.worker) worker = await lastingWorker(environment, log);
    if (flags.demo) await resolveDemo(pool, environment, stop);
    const lines = [
      `Namesake is serving at ${server.origin}`,
      `  API docs   ${server.origin}/docs`,
      ...(await signInLines(pool, config, server.origin)),
      ...(await adviceIfEmpty(pool)),
    ];
    note(lines.join('\n'));
    await stopped(stop);
    log.info('draining');
  } finally {
    await Promise.all([server.close(graceOf(config)), worker?.close(graceOf(config))]);
  }
}

/** Works until SIGINT or SIGTERM, then drains. */
export async function work(environment: Environment): Promise<void> {
  const log = createLog(environment.config);
  const stop = stopSignal();
  const worker = await lastingWorker(environment, log);
  log.info({ queue: environment.config.REDIS_URL ? 'redis' : 'postgresql' }, 'worker ready');
  await stopped(stop);
  log.info('draining');
  await worker.close(graceOf(environment.config));
}
