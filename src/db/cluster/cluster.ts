import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { UserError } from '../../normalize/errors.js';
import { packagePath } from '../../package.js';
import { LOCKS } from '../locks.js';
import { initialize, launch, socketDirectory, startFailure, SUPERUSER } from './launch.js';

const POLL_MS = 15;
/** A server listens a moment after it writes its lock file. An older lock with nobody listening was left by a crash. */
const STALE_LOCK_MS = 2000;
const GIVE_UP_MS = 15_000;

export interface Cluster {
  url: string;
  /** Lets go of the cluster, which stops by itself once nobody has used it for a while. */
  release(): Promise<void>;
}

const dataDirectory = (home: string) => join(home, 'postgres');
const urlOf = (sockets: string) =>
  `postgresql://${SUPERUSER}@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(sockets)}`;

/** A connection that keeps the server up, or why there is none. */
async function tryLease(url: string): Promise<pg.Client | 'down' | 'busy'> {
  const client = new pg.Client(url).on('error', () => undefined);
  try {
    await client.connect();
    await client.query('select pg_advisory_lock_shared($1)', [LOCKS.clusterInUse]);
    return client;
  } catch (error) {
    await client.end();
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ECONNREFUSED') return 'down';
    // It is starting, recovering or stopping.
    if (!code || code.startsWith('57P') || code === 'ECONNRESET' || code === 'EPIPE') return 'busy';
    throw error;
  }
}

/** PostgreSQL trusts a lock whose process id is in use, which after a crash or a reboot may be by anything. */
function clearStaleLock(data: string, sockets: string): boolean {
  const lock = join(data, 'postmaster.pid');
  const written = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (written === undefined) return true;
  if (Math.abs(Date.now() - written) < STALE_LOCK_MS) return false;
  for (const file of [lock, join(sockets, '.s.PGSQL.5432.lock')]) rmSync(file, { force: true });
  return true;
}

function start(data: string, sockets: string): ChildProcess {
  const server = launch(data, sockets);
  const watcher = [packagePath('dist/workers/idle-stop.js'), urlOf(sockets), `${server.pid}`];
  spawn(process.execPath, watcher, { cwd: '/', detached: true, stdio: 'ignore' }).unref();
  return server;
}

async function lease(data: string, sockets: string): Promise<pg.Client> {
  let server: ChildProcess | undefined;
  for (let lastAnswer = Date.now(); Date.now() - lastAnswer < GIVE_UP_MS; await sleep(POLL_MS)) {
    const outcome = await tryLease(urlOf(sockets));
    if (typeof outcome !== 'string') return outcome;
    if (outcome === 'busy') lastAnswer = Date.now();
    else if (!server) server = clearStaleLock(data, sockets) ? start(data, sockets) : undefined;
    else if (server.exitCode !== null || server.signalCode !== null) {
      // It lost to a rival, or the children of a server that crashed have yet to leave.
      server = undefined;
      await sleep(500);
    }
  }
  throw startFailure(data);
}

/** Joins the private cluster under `home`, making and starting it as needed, and starts it again if it dies. */
export async function openCluster(home: string): Promise<Cluster> {
  if (process.platform === 'win32') throw new UserError('On Windows, set DATABASE_URL or use WSL');
  const data = dataDirectory(home);
  if (!existsSync(join(data, 'PG_VERSION'))) await initialize(data);
  const sockets = socketDirectory(data);
  let client = await lease(data, sockets);
  let released = false;
  const renew = async () => {
    while (!released && existsSync(data)) {
      const renewed = await lease(data, sockets).catch(() => sleep(1000));
      if (!renewed) continue;
      client = renewed;
      return released ? client.end() : client.once('end', renew);
    }
  };
  client.once('end', renew);
  return {
    url: urlOf(sockets),
    async release() {
      released = true;
      await client.end();
    },
  };
}

/** Stops the cluster now, if it is running, and says whether it was. */
export async function stopCluster(home: string, signal: 'SIGINT' | 'SIGQUIT' = 'SIGINT'): Promise<boolean> {
  const data = dataDirectory(home);
  const lock = join(data, 'postmaster.pid');
  if (!existsSync(lock)) return false;
  const outcome = await tryLease(urlOf(socketDirectory(data)));
  if (outcome === 'down') return false;
  if (outcome !== 'busy') await outcome.end();
  const holder = () => (existsSync(lock) ? parseInt(readFileSync(lock, 'utf8')) : undefined);
  const pid = holder();
  if (pid) process.kill(pid, signal);
  while (pid && holder() === pid) await sleep(POLL_MS);
  return true;
}
