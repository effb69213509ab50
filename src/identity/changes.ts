import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import { CHANGE_EVENTS } from '../db/schema/identity.js';
import { KIND_NAMES, type KindName } from '../kinds/fields.js';
import { visibleIds } from './lookup.js';

export const changeSchema = z.object({
  event: z.enum(CHANGE_EVENTS).describe('`suppressed` is shown to admin keys only.'),
  kind: z.enum(KIND_NAMES),
  id: z.string(),
  related_id: z.string().nullable().describe('The entity that it was merged into, or that was split from it.'),
  run_id: z.int().nullable().describe("Null for a steward's action."),
  at: z.iso.datetime(),
});
export type Change = z.infer<typeof changeSchema>;

/** A batch of the feed, and how many of its events have been read. */
export const feedPosition = z.tuple([z.int32().min(0), z.int32().min(0)]);
export type FeedPosition = z.infer<typeof feedPosition>;

export interface FeedQuery {
  after?: FeedPosition;
  kind?: KindName;
  limit: number;
  /** Also the events of entities that are not served now. */
  withHidden: boolean;
}

const BATCHES_PER_READ = 16;

const BATCHES = `
  select b.id, b.kind, b.event, b.entries, v.run_id, v.published_at
  from change_batch b join version v on v.id = b.version
  where b.id >= $1 and ($2::text is null or b.kind = $2)
  order by b.id limit ${BATCHES_PER_READ}`;

type Batch = Pick<Change, 'kind' | 'event' | 'run_id'> & { id: number; entries: string; published_at: Date };

async function readAfter(db: Queryable, [firstBatch, alreadyRead]: FeedPosition, kind?: KindName) {
  const { rows } = await db.query<Batch>(BATCHES, [firstBatch, kind]);
  return rows.flatMap(({ id: batch, entries, published_at, ...shared }) => {
    const at = published_at.toISOString();
    const events = entries.split(' ').map((entry, index) => {
      const [id, related_id = null] = entry.split(':');
      return { change: { ...shared, id, related_id, at }, position: [batch, index + 1] as FeedPosition };
    });
    return batch === firstBatch ? events.slice(alreadyRead) : events;
  });
}

/** The next events, oldest first, and the position after them. Fewer than `limit` means that there are no more yet. */
export async function readChanges(
  db: Queryable,
  query: FeedQuery,
): Promise<{ changes: Change[]; position: FeedPosition }> {
  const changes: Change[] = [];
  let position = query.after ?? [0, 0];
  while (changes.length < query.limit) {
    const events = (await readAfter(db, position, query.kind)).slice(0, query.limit + 100);
    if (events.length === 0) break;
    const named = events.flatMap(({ change }) => [change.id, change.related_id]);
    const visible = query.withHidden ? undefined : await visibleIds(db, named);
    const mayTell = (id: string | null) => !id || !visible || visible.has(id);
    for (const event of events) {
      if (changes.length === query.limit) break;
      position = event.position;
      const { event: name, id, related_id } = event.change;
      // A copy of the data has to hear of what left it. Suppression is told to no read key, even once it is lifted.
      const isTold = name === 'retired' || (mayTell(id) && mayTell(related_id) && (name !== 'suppressed' || !visible));
      if (isTold) changes.push(event.change);
    }
  }
  return { changes, position };
}
