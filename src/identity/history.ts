import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { readId } from './id.js';
import { lookUpId, visibleIds } from './lookup.js';

export const historyEntrySchema = z.object({
  event: z
    .enum(['added', 'edited', 'joined', 'left', 'removed'])
    .describe('A record was new, was replaced by its edit, came from or went to another entity, or left its source.'),
  source: z.string(),
  source_pk: z.string(),
  related_id: z.string().nullable().describe('The entity that the record came from or went to.'),
  match_method: z.string(),
  match_probability: z.number(),
  run_id: z.int().nullable().describe("Null for a steward's action."),
  actor: z.string(),
  at: z.iso.datetime(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

/** A version, a record and its part. */
export const historyPosition = z.tuple([z.int32(), z.int32(), z.int32()]);
export type HistoryPosition = z.infer<typeof historyPosition>;

export interface HistoryQuery {
  kind: KindName;
  id: string;
  after?: HistoryPosition;
  limit: number;
  /** Also the entities and records that are not served now. */
  withHidden: boolean;
}

/** A record that is long gone still tells where a person lived or worked, so it is hidden when its successors are. */
const IS_HIDDEN = `exists (
  select from assignment hidden
  where hidden.to_version is null and not hidden.served and hidden.kind in ('person', a.kind) and hidden.record_id in (
    select id from bronze_record where (source_id, source_pk) = (b.source_id, b.source_pk)
    union all
    select member.record_id from succession own join succession member using (line, kind)
    where own.record_id = a.record_id and kind in ('person', a.kind)))`;

const HISTORY = `
  select case
      when step.arrives and other.entity_id is null then 'added'
      when other.entity_id is null then 'removed'
      when other.entity_id = a.entity_id then 'edited'
      when step.arrives then 'joined' else 'left' end as event,
    s.name as source, b.source_pk, nullif(other.entity_id, a.entity_id) as related_id, a.match_method, a.match_probability,
    v.run_id, v.actor, v.published_at, array[v.id, a.record_id, a.part] as position
  from assignment a
  cross join lateral (values (true, a.from_version), (false, a.to_version)) step(arrives, version)
  join version v on v.id = step.version
  join bronze_record b on b.id = a.record_id
  join source s on s.id = b.source_id
  left join succession own on (own.record_id, own.part, own.kind) = (a.record_id, a.part, a.kind)
  left join lateral (
    select o.entity_id
    from (select a.record_id, a.part union select record_id, part from succession where (line, kind) = (own.line, own.kind)) member
    join assignment o on (o.record_id, o.part, o.kind) = (member.record_id, member.part, a.kind)
    where step.version = case when step.arrives then o.to_version else o.from_version end
    limit 1
  ) other on true
  where a.entity_id = $1 and (step.arrives or other.entity_id is distinct from a.entity_id)
    and ($2::int[] is null or array[v.id, a.record_id, a.part] < $2)
    and ($3 or (a.served and not ${IS_HIDDEN}))
  order by position desc limit $4`;

type HistoryRow = Omit<HistoryEntry, 'at'> & { published_at: Date; position: HistoryPosition };

/** The comings and goings of an id's records, latest first. An id that was merged away or retired keeps its own. */
export async function readHistory(db: Queryable, { kind, id, after, limit, withHidden }: HistoryQuery) {
  const { status } = await lookUpId(db, kind, id);
  if (status === 'unknown' || (status === 'hidden' && !withHidden))
    throw new UserError(`No ${kind} has this id`, 'not_found');
  const { rows } = await db.query<HistoryRow>(HISTORY, [readId(kind, id), after, withHidden, limit]);
  const visible = withHidden
    ? undefined
    : await visibleIds(
        db,
        rows.map((row) => row.related_id),
      );
  return rows.map(({ published_at, related_id, ...entry }) => ({
    ...entry,
    related_id: related_id && (!visible || visible.has(related_id)) ? related_id : null,
    at: published_at.toISOString(),
  }));
}
