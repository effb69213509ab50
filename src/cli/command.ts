// Every command's module is loaded at each start, so it and this file import anything heavy only inside an action.
import { userInfo } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import type { Config } from '../config.js';
import type { Pool } from '../db/pool.js';

/** Adds one area's commands to the program. */
export type Commands = (program: Command) => void;

export interface Environment {
  config: Config;
  databaseUrl: string;
}

/** Runs `work` on the migrated database, starting the private cluster if need be. */
export async function withDatabase<T>(work: (pool: Pool, environment: Environment) => Promise<T>): Promise<T> {
  const [{ readConfig }, { openDatabase }] = await Promise.all([import('../config.js'), import('../db/database.js')]);
  const config = readConfig();
  const database = await openDatabase(config);
  try {
    return await work(database.pool, { config, databaseUrl: database.url });
  } finally {
    await database.close();
  }
}

/** Who an action taken at the command line is attributed to. */
export function cliActor(): string {
  try {
    return `cli:${userInfo().username}`;
  } catch {
    // A container may run under an id that has no account.
    return 'cli';
  }
}

/** Parses an option that is a number within bounds. */
export const numberBetween = (least: number, most: number) => (text: string) => {
  const value = text.trim() ? Number(text) : NaN;
  if (value >= least && value <= most) return value;
  throw new InvalidArgumentError(`Expected a number from ${least} to ${most}.`);
};

/** Ends the process even if a query is stuck, or a client is still trying to reach a server that has gone. */
export const exitSoon = (): void => void setTimeout(() => process.exit(), 250).unref();

/** Aborts at the first SIGINT or SIGTERM. The process has a moment to stop in order; a later signal ends it at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let first = Infinity;
  const stop = () => {
    // A terminal's Ctrl-C reaches a process under npm twice.
    if (performance.now() - first > 500) process.exit(130);
    first = Math.min(first, performance.now());
    controller.abort();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return controller.signal;
}
