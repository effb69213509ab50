import { unlessLocked } from '../../db/failures.js';
import { inTransaction, orm, type Client, type Pool } from '../../db/pool.js';
import { deferredIndex } from '../../db/schema/pipeline.js';

/** Below this many new rows, keeping an index up costs too little to matter. */
const LEAST_ROWS = 20_000;
/** A table counts as all but empty while it holds under this share of what is coming. */
const NEARLY_EMPTY = 0.03;

/**
 * Drops the plain indexes of the tables while `gauge` is all but empty, to be built after loading. It commits by itself,
 * because a drop inside the publishing transaction would lock readers out until its end. The definitions are kept, so
 * whichever publish or clean-up comes next restores them.
 */
export async function deferIndexes(pool: Pool, tables: readonly string[], gauge: string, incomingRows: number) {
  if (incomingRows < LEAST_ROWS) return;
  const { rowCount } = await pool.query(`select from ${gauge} offset $1 limit 1`, [
    Math.ceil(incomingRows * NEARLY_EMPTY),
  ]);
  if (rowCount) return;
  // A table that someone is reading keeps its indexes, which is only slower.
  for (const table of tables) await inTransaction(pool, (client) => dropIndexes(client, table)).catch(unlessLocked);
}

async function dropIndexes(client: Client, table: string): Promise<void> {
  await client.query("set local lock_timeout = '200ms'");
  const { rows } = await client.query<{ name: string }>(
    `insert into deferred_index
     select indexrelid::regclass::text, pg_get_indexdef(indexrelid) from pg_index
     where indrelid = $1::regclass and not indisunique returning name`,
    [table],
  );
  for (const { name } of rows) await client.query(`drop index ${name}`);
}

export async function restoreIndexes(client: Client): Promise<void> {
  for (const { definition } of await orm(client).delete(deferredIndex).returning()) await client.query(definition);
}
