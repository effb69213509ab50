import { LOCKS } from '../../db/locks.js';
import { inTransaction, orm, type Client, type Pool, type Queryable } from '../../db/pool.js';
import { version } from '../../db/schema/versions.js';

/** For work that computes between its statements. The timeout frees its locks from a process that stops without dying. */
export function inLongTransaction<T>(pool: Pool, work: (client: Client) => Promise<T>, first = ''): Promise<T> {
  return inTransaction(pool, async (client) => {
    await client.query(`set local idle_in_transaction_session_timeout = '15min'; ${first}`);
    return work(client);
  });
}

/** The transaction in which what is served may change. There is one at a time. */
export const withPublishLock = <T>(pool: Pool, work: (client: Client) => Promise<T>): Promise<T> =>
  inLongTransaction(pool, work, `select pg_advisory_xact_lock(${LOCKS.publish})`);

export async function openVersion(client: Client, actor: string, runId?: number): Promise<number> {
  const [{ id }] = await orm(client).insert(version).values({ actor, run_id: runId }).returning({ id: version.id });
  return id;
}

export async function latestVersion(db: Queryable): Promise<number> {
  const { rows } = await db.query<{ id: number }>('select coalesce(max(id), 0) as id from version');
  return rows[0].id;
}
