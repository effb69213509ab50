import type { Queryable } from '../db/pool.js';
import type { ACTIONS } from '../db/schema/stewardship.js';
import { mentionKey, sqlNumbers } from '../identity/mention-key.js';
import type { KindName } from '../kinds/fields.js';

export type Action = (typeof ACTIONS)[number];

/** A mention that a decision was made about, through all its edits. */
export interface Subject {
  line: number;
  side: number;
  /** The keys of the line's mentions that are live or still served, oldest first. */
  keys: number[];
  isLive: boolean;
}

/** A decision that has not been undone. */
export interface Standing {
  id: number;
  action: Action;
  field: string | null;
  values: Record<string, string> | null;
  version: number;
  decided_by: string;
  decided_at: Date;
  subjects: Subject[];
}

export const joins = ({ action }: { action: Action }): boolean => action === 'same' || action === 'merge';
export const parts = ({ action }: { action: Action }): boolean => action === 'different' || action === 'split';

/** A pin, verification or suppression. */
export const isOnEntity = (decision: { action: Action }): boolean => !joins(decision) && !parts(decision);

const STANDING = `
  select d.id, d.action, d.field, d.values, d.version, d.decided_by, d.decided_at, m.line::float8, m.side, m.record_id, m.part,
    b.retired_by_load_id is null as live,
    b.retired_by_load_id is null or exists (select from assignment where record_id = m.record_id and to_version is null) as current
  from decided_mention m
  join decision d on d.id = m.decision_id
  join bronze_record b on b.id = m.record_id
  where m.kind = $1 and ($2::int[] is null or m.decision_id = any($2))
  order by d.id, m.line, m.record_id`;

type StandingRow = Omit<Standing, 'subjects'> &
  Record<'line' | 'side' | 'record_id' | 'part', number> &
  Record<'live' | 'current', boolean>;

/**
 * Walks from records along their lines and decisions, and adds the decisions on any entity that those have been in.
 * Each step is a probe of an index, whatever the planner believes of the tables' sizes. It is not told how many records
 * there are, or it would make room for millions of steps.
 */
const WITHIN_REACH = `
  with recursive reach(is_decision, id) as (
    select false, unnest((select $2::int[])) where exists (select from decision where kind = $1 and undone_at is null)
    union
    select next.* from reach, lateral (
      select false, member.record_id from succession own join succession member using (line, kind)
      where not reach.is_decision and own.record_id = reach.id and kind = $1
      union all
      select true, d.id from decision_record r join decision d on d.id = r.decision_id
      where not reach.is_decision and r.record_id = reach.id and d.kind = $1 and d.undone_at is null
      union all
      select false, record_id from decision_record where reach.is_decision and decision_id = reach.id
      offset 0) next
  )
  select id from reach where is_decision
  union
  select r.decision_id from (
      select distinct entity_id from reach,
        lateral (select entity_id from assignment where not is_decision and record_id = reach.id and kind = $1 offset 0) a
    ) a,
    lateral (select a.entity_id as id union all select id from ended_id where merged_into = a.entity_id) entity,
    lateral (select decision_id from decision_record where entity_id = entity.id offset 0) r
  where exists (select from decision where kind = $1 and undone_at is null and action in ('pin', 'verify', 'suppress'))`;

async function withinReach(db: Queryable, kind: KindName, records: readonly number[]): Promise<number[]> {
  return (await db.query<{ id: number }>(WITHIN_REACH, [kind, sqlNumbers(records)])).rows.map((row) => row.id);
}

/** The decisions that can bear on these records, or all. Oldest first. */
export async function readStanding(db: Queryable, kind: KindName, records?: readonly number[]): Promise<Standing[]> {
  const ids = records && (await withinReach(db, kind, records));
  if (ids?.length === 0) return [];
  const standing: Standing[] = [];
  const { rows } = await db.query<StandingRow>(STANDING, [kind, ids]);
  for (const { line, side, record_id, part, live, current, ...decision } of rows) {
    if (standing.at(-1)?.id !== decision.id) standing.push({ ...decision, subjects: [] });
    const { subjects } = standing[standing.length - 1];
    if (subjects.at(-1)?.line !== line) subjects.push({ line, side, keys: [], isLive: false });
    const subject = subjects[subjects.length - 1];
    if (current) subject.keys.push(mentionKey(record_id, part));
    subject.isLive ||= live;
  }
  return standing;
}
