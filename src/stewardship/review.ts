import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import { mentionKey } from '../identity/mention-key.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';

/** Skips, the negative of the priority, and the item's id. */
export const reviewPosition = z.tuple([z.int32(), z.int32(), z.int32()]);
export type ReviewPosition = z.infer<typeof reviewPosition>;

export interface ReviewQuery {
  kind?: KindName;
  after?: ReviewPosition;
  limit: number;
}

/** Items are left in the table when a steward answers them, so that an undo brings them back. */
const OPEN_ITEMS = `
  from review_item i
  join assignment l on (l.record_id, l.part, l.kind) = (i.left_record_id, i.left_part, i.kind) and l.to_version is null
  join assignment r on (r.record_id, r.part, r.kind) = (i.right_record_id, i.right_part, i.kind) and r.to_version is null
  where l.entity_id <> r.entity_id and ($1::text is null or i.kind = $1) and (l.entity_id, r.entity_id) not in (
    with parted as materialized (
      select distinct m.decision_id, m.side, a.entity_id
      from decided_mention m join assignment a using (record_id, part, kind)
      where m.action in ('different', 'split') and a.to_version is null)
    select one.entity_id, other.entity_id from parted one join parted other using (decision_id) where one.side <> other.side)`;

const PAGE = `
  select i.*, l.entity_id as left_id, r.entity_id as right_id ${OPEN_ITEMS} and (i.skips, -i.priority, i.id) > ($2, $3, $4)
  order by i.skips, -i.priority, i.id limit $5`;

type ItemRow = { kind: KindName; reason: string; left_id: string; right_id: string } & Record<
  'id' | 'left_record_id' | 'left_part' | 'right_record_id' | 'right_part' | 'probability' | 'priority' | 'skips',
  number
>;

/** The pairs that no steward has answered, most useful first. */
export async function readOpenItems(db: Queryable, { kind, after = [-1, 0, 0], limit }: ReviewQuery) {
  const { rows } = await db.query<ItemRow>(PAGE, [kind, ...after, limit]);
  return rows.map((row) => ({
    id: row.id,
    kind: row.kind,
    probability: row.probability,
    reason: row.reason,
    skips: row.skips,
    members: [
      { key: mentionKey(row.left_record_id, row.left_part), entityId: row.left_id },
      { key: mentionKey(row.right_record_id, row.right_part), entityId: row.right_id },
    ],
    position: [row.skips, -row.priority, row.id] as ReviewPosition,
  }));
}

/** Puts an item off until after the others. */
export async function skipItem(db: Queryable, id: number): Promise<{ id: number; skips: number }> {
  const { rows } = await db.query<{ id: number; skips: number }>(
    'update review_item set skips = skips + 1 where id = $1 returning id, skips',
    [id],
  );
  if (rows.length === 0) throw new UserError(`There is no review item ${id}`, 'not_found');
  return rows[0];
}
