import { deserialize, serialize } from 'node:v8';
import { eq } from 'drizzle-orm';
import { inTransaction, orm, type Pool, type Queryable } from '../db/pool.js';
import { runArtifact } from '../db/schema/pipeline.js';

const PIECE_BYTES = 8 << 20;

/** Stores a task's result for the tasks after it. A task that runs twice replaces its own result, whole. */
export async function saveArtifact(pool: Pool, runId: number, name: string, value: unknown): Promise<void> {
  const bytes = serialize(value);
  await inTransaction(pool, async (client) => {
    await client.query('select pg_advisory_xact_lock($1, hashtext($2))', [runId, name]);
    await client.query('delete from run_artifact where run_id = $1 and name = $2', [runId, name]);
    for (let piece = 0; piece * PIECE_BYTES < bytes.length; piece++) {
      const data = bytes.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES);
      await orm(client).insert(runArtifact).values({ run_id: runId, name, piece, data });
    }
  });
}

export async function readArtifact<T>(db: Queryable, runId: number, name: string): Promise<T | undefined> {
  const { rows } = await db.query<{ data: Buffer }>(
    'select data from run_artifact where run_id = $1 and name = $2 order by piece',
    [runId, name],
  );
  return rows.length === 0 ? undefined : (deserialize(Buffer.concat(rows.map((row) => row.data))) as T);
}

export async function discardArtifacts(db: Queryable, runId: number): Promise<void> {
  await orm(db).delete(runArtifact).where(eq(runArtifact.run_id, runId));
}
