import { z } from 'zod';
import { MARTS } from '../db/marts.js';
import { inSnapshot, type Client, type Pool } from '../db/pool.js';
import { KIND_NAMES } from '../kinds/fields.js';
import { jsonTime } from './entities/columns.js';

export const countsSchema = z
  .object({
    version: z.int().describe("Rises with each publish and each steward's action; 0 before the first."),
    published_at: jsonTime.nullable(),
    kinds: z.array(z.object({ kind: z.enum(KIND_NAMES), entities: z.int(), records: z.int() })),
  })
  .meta({
    id: 'Counts',
    example: {
      version: 3,
      published_at: '2026-03-02T14:05:00Z',
      kinds: [{ kind: 'person', entities: 11204, records: 19872 }],
    },
  });
type Counts = z.infer<typeof countsSchema>;

const COUNTS = KIND_NAMES.map(
  (kind) =>
    `select '${kind}' as kind, count(*)::int as entities, coalesce(sum(record_count), 0)::int as records from ${MARTS[kind].name}`,
).join(' union all ');

/** Counts what is served. Counting reads every mart, so it is done once for each version. */
export function servedCounter(pool: Pool): () => Promise<Counts> {
  let last: Counts | undefined;
  let counting: Promise<unknown> = Promise.resolve();
  async function count(client: Client): Promise<Counts> {
    const { rows } = await client.query<Omit<Counts, 'kinds'>>(
      'select id as version, to_json(published_at) as published_at from version order by id desc limit 1',
    );
    const latest = rows[0] ?? { version: 0, published_at: null };
    if (last?.version !== latest.version)
      last = { ...latest, kinds: (await client.query<Counts['kinds'][0]>(COUNTS)).rows };
    return last;
  }
  // One at a time, so that a burst of requests after a publish counts once.
  return () => {
    const counts = counting.then(() => inSnapshot(pool, count));
    counting = counts.catch(() => undefined);
    return counts;
  };
}
