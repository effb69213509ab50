import { LOCKS } from '../../db/locks.js';
import { inTransaction, orm, type Client, type Pool, type Queryable } from '../../db/pool.js';
import { version } from '../../db/schema/versions.js';

/** The transaction in which what is served may change. There is one at a time. */
export function withPublishLock<T>(pool: Pool, work: (client: Client) => Promise<T>): Promise<T> {
  return inTransaction(pool, async (client) => {
    // The timeout frees the lock from a process that has stopped without dying.
    await client.query(`
      set local idle_in_transaction_session_timeout = '15min';
      select pg_advisory_xact_lock(${LOCKS.publish})`);
    return work(client);
  });
}

export async function openVersion(client: Client, actor: string, runId?: number): Promise<number> {
  const [{ id }] = await orm(client).insert(version).values({ actor, run_id: runId }).returning({ id: version.id });
  return id;
}

export async function latestVersion(db: Queryable): Promise<number> {
  const { rows } = await db.query<{ id: number }>('select coalesce(max(id), 0) as id from version');
  return rows[0].id;
}
