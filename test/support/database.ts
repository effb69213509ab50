import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { afterAll, inject } from 'vitest';
import { type Cluster, openCluster } from '../../src/db/cluster/cluster.js';
import { migrate } from '../../src/db/migrate.js';
import { createPool, type Pool } from '../../src/db/pool.js';

export interface TestDatabase {
  url: string;
  pool: Pool;
}

const TEMPLATE = 'migrated';
const cleanups: (() => unknown)[] = [];
let cluster: Promise<Cluster> | undefined;

/** Runs after the file's last test, latest first. */
export const afterFile = (cleanup: () => unknown) => void cleanups.push(cleanup);

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
  await (await cluster)?.release();
});

async function ensureTemplate(admin: pg.Client, urlOf: (name: string) => string) {
  await admin.query('select pg_advisory_lock(1)');
  if (!(await admin.query('select from pg_database where datname = $1', [TEMPLATE])).rowCount) {
    await admin.query('alter system set fsync = off');
    await admin.query('select pg_reload_conf()');
    await admin.query('drop database if exists draft with (force)');
    await admin.query('create database draft');
    const pool = createPool(urlOf('draft'));
    await migrate(pool).finally(() => pool.end());
    await admin.query(`alter database draft rename to ${TEMPLATE}`);
  }
  await admin.query('select pg_advisory_unlock(1)');
}

/** A fresh database on the test run's cluster. Call it anywhere in a test file; it is closed after the last test. */
export async function testDatabase({ migrated = true } = {}): Promise<TestDatabase> {
  const { url } = await (cluster ??= openCluster(inject('scratch')));
  const urlOf = (name: string) => url.replace('/postgres?', `/${name}?`);
  const name = `test_${randomBytes(6).toString('hex')}`;
  const admin = new pg.Client(url);
  await admin.connect();
  try {
    await ensureTemplate(admin, urlOf);
    await admin.query(`create database ${name} template ${migrated ? TEMPLATE : 'template0'}`);
  } finally {
    await admin.end();
  }
  const pool = createPool(urlOf(name));
  afterFile(() => pool.end());
  return { url: urlOf(name), pool };
}
