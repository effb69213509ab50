import type { Queryable } from '../db/pool.js';
import type { ACTIONS } from '../db/schema/stewardship.js';
import { mentionKey } from '../identity/mention-key.js';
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
  where m.kind = $1
  order by d.id, m.line, m.record_id`;

type StandingRow = Omit<Standing, 'subjects'> &
  Record<'line' | 'side' | 'record_id' | 'part', number> &
  Record<'live' | 'current', boolean>;

/** Oldest first. */
export async function readStanding(db: Queryable, kind: KindName): Promise<Standing[]> {
  const standing: Standing[] = [];
  const { rows } = await db.query<StandingRow>(STANDING, [kind]);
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
