// Each task's database sessions carry its name, so that any process can end them, and with them their locks and
// their unfinished writes.
import { hostname } from 'node:os';
import type { Queryable } from '../db/pool.js';

/** PostgreSQL keeps 63 bytes of a name. With `%` for either part, this is a pattern. */
export const workerSession = (queue: 'redis' | 'postgresql' | '%', host = hostname()): string =>
  `namesake worker ${queue} ${host.slice(-36)}`;

export const taskSession = (jobId: string): string => `namesake ${jobId}`;

export function withSessionName(databaseUrl: string, name: string): string {
  return `${databaseUrl}${databaseUrl.includes('?') ? '&' : '?'}application_name=${encodeURIComponent(name)}`;
}

const NAMED = 'from pg_stat_activity where datname = current_database() and application_name like $1';

/** Ends the sessions whose names match a LIKE pattern. */
export async function endSessions(db: Queryable, pattern: string): Promise<void> {
  await db.query(`select pg_terminate_backend(pid) ${NAMED}`, [pattern]);
}

export async function countWorkers(db: Queryable, pattern = workerSession('%', '%')): Promise<number> {
  const { rowCount } = await db.query(`select ${NAMED}`, [pattern]);
  return rowCount ?? 0;
}
