import type { Queryable } from '../db/pool.js';
import { mentionKey } from '../identity/mention-key.js';
import { isOnEntity, type Standing } from './standing.js';

/** The mentions, with their successors, that last stood in the entity about which a decision was made. */
const LATER_MEMBERS = `
  with entity as (
    select distinct r.decision_id, coalesce(e.merged_into, r.entity_id) as id
    from decision_record r left join ended_id e on e.id = r.entity_id
    where r.decision_id = any($1)
  )
  select entity.decision_id, coalesce(member.record_id, a.record_id) as record_id, coalesce(member.part, a.part) as part
  from entity
  left join ended_id retired on retired.id = entity.id
  join assignment a on a.entity_id = entity.id and a.to_version is not distinct from retired.version
  left join succession own on (own.record_id, own.part, own.kind) = (a.record_id, a.part, a.kind)
  left join succession member on (member.line, member.kind) = (own.line, own.kind)
  order by 2, 3`;

/**
 * The keys of the mentions that each decision applies to. A pin, verification or suppression stays with its entity
 * when all the records that it was made on have left.
 */
export async function findCovered(db: Queryable, decisions: readonly Standing[]): Promise<Map<number, number[]>> {
  const covered = new Map(decisions.map(({ id, subjects }) => [id, subjects.flatMap((subject) => subject.keys)]));
  const bereft = decisions.filter(
    (decision) => isOnEntity(decision) && !decision.subjects.some((subject) => subject.isLive),
  );
  if (bereft.length === 0) return covered;
  const { rows } = await db.query<{ decision_id: number; record_id: number; part: number }>(LATER_MEMBERS, [
    bereft.map(({ id }) => id),
  ]);
  for (const row of rows) covered.get(row.decision_id)?.push(mentionKey(row.record_id, row.part));
  return covered;
}
