import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../normalize/errors.js';
import { packagePath } from '../package.js';
import { LOCKS } from './locks.js';
import { orm, type Pool } from './pool.js';

const UNDEFINED_TABLE = '42P01';
// Not drizzle's default name, which another program in the same database may be using.
const JOURNAL = { migrationsSchema: 'public', migrationsTable: 'namesake_migration' };

async function lastApplied(pool: Pool): Promise<number> {
  try {
    const { rows } = await pool.query(`select max(created_at) as at from public.${JOURNAL.migrationsTable}`);
    return Number(rows[0].at);
  } catch (error) {
    if ((error as { code?: string }).code === UNDEFINED_TABLE) return 0;
    throw error;
  }
}

/** Brings the schema up to date. It is one query when there is nothing to do, and safe to run in several processes. */
export async function migrate(pool: Pool, migrationsFolder = packagePath('drizzle')): Promise<void> {
  const journal = readFileSync(join(migrationsFolder, 'meta/_journal.json'), 'utf8');
  const newest = Math.max(...(JSON.parse(journal) as { entries: { when: number }[] }).entries.map(({ when }) => when));
  const applied = await lastApplied(pool);
  if (applied === newest) return;
  if (applied > newest) throw new UserError('The database was made by a later version of Namesake; upgrade this one');

  const migrator = await import('drizzle-orm/node-postgres/migrator');
  const client = await pool.connect();
  try {
    await client.query('select pg_advisory_lock($1)', [LOCKS.migration]);
    await client.query('create extension if not exists pg_trgm');
    await migrator.migrate(orm(client), { migrationsFolder, ...JOURNAL });
  } finally {
    // Closing the connection frees the lock.
    client.release(true);
  }
}
