import { deserialize, serialize } from 'node:v8';
import { eq } from 'drizzle-orm';
import { readBinary } from '../db/copy.js';
import { unlessLocked } from '../db/failures.js';
import { inTransaction, orm, type Client, type Pool } from '../db/pool.js';
import { runArtifact } from '../db/schema/pipeline.js';

const PIECE_BYTES = 8 << 20;

/** The name of an artifact, with the type of what it holds. */
export interface Slot<T> {
  name: string;
  holds?: T;
}

export const slots =
  <T, Place extends (string | number)[]>(topic: string) =>
  (...place: Place): Slot<T> => ({ name: [topic, ...place].join('/') });

/** What the tasks of one run hand on to each other. */
export class Artifacts {
  constructor(
    private readonly db: Client,
    private readonly runId: number,
  ) {}

  async put<T>({ name }: Slot<T>, value: NoInfer<T>): Promise<void> {
    const bytes = serialize(value);
    for (let piece = 0; piece * PIECE_BYTES < bytes.length; piece++) {
      const data = bytes.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES);
      await this.db.query('insert into run_artifact values ($1, $2, $3, $4)', [this.runId, name, piece, data]);
    }
  }

  async get<T>(slot: Slot<T>): Promise<T> {
    const found = await this.getAll([slot]);
    if (found.length === 0) throw new Error(`The run's "${slot.name}" is lost`);
    return found[0];
  }

  /** Those that there are, in order. */
  async getAll<T>(wanted: readonly Slot<T>[]): Promise<T[]> {
    const names = wanted.map(({ name }) => this.db.escapeLiteral(name));
    const rows = await readBinary(
      this.db,
      `select wanted.name, a.data from unnest(array[${names.join()}]::text[]) with ordinality wanted (name, place),
         lateral (select piece, data from run_artifact where run_id = ${this.runId} and name = wanted.name offset 0) a
       order by wanted.place, a.piece`,
    );
    const pieces = new Map<string, Buffer[]>();
    for (const [name, data] of rows) if (!pieces.get(`${name}`)?.push(data)) pieces.set(`${name}`, [data]);
    return Array.from(pieces.values(), (parts) => deserialize(parts.length > 1 ? Buffer.concat(parts) : parts[0]) as T);
  }

  /** Fills an empty slot, and says whether it was. It waits for another transaction that is filling it. */
  async claim({ name }: Slot<string>): Promise<boolean> {
    const claimed = await orm(this.db)
      .insert(runArtifact)
      .values({ run_id: this.runId, name, piece: 0, data: serialize(name) })
      .onConflictDoNothing();
    return claimed.rowCount === 1;
  }
}

/** They can be half as large as all else, so where nobody else is at the table it is emptied, which frees the disk at once. */
export async function discardArtifacts(pool: Pool, runId: number): Promise<void> {
  await inTransaction(pool, async (client) => {
    await client.query('lock run_artifact nowait');
    const { rows } = await client.query<{ run_id: number }>('select distinct run_id from run_artifact');
    if (rows.length === 1 && rows[0].run_id === runId) await client.query('truncate run_artifact');
  }).catch(unlessLocked);
  await orm(pool).delete(runArtifact).where(eq(runArtifact.run_id, runId));
}
