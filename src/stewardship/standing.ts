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
}

/** A decision that has not been undone. */
export interface Standing {
  id: number;
  action: Action;
  field: string | null;
  values: Record<string, string> | null;
  decided_by: string;
  decided_at: Date;
  subjects: Subject[];
}

export const joins = ({ action }: { action: Action }): boolean => action === 'same' || action === 'merge';
export const parts = ({ action }: { action: Action }): boolean => action === 'different' || action === 'split';

const STANDING = `
  select d.id, d.action, d.field, d.values, d.decided_by, d.decided_at, m.line::float8, m.side, m.record_id, m.part,
    b.retired_by_load_id is null
      or exists (select from assignment where record_id = m.record_id and to_version is null) as current
  from decided_mention m
  join decision d on d.id = m.decision_id
  join bronze_record b on b.id = m.record_id
  where m.kind = $1
  order by d.id, m.line, m.record_id`;

type StandingRow = Omit<Standing, 'subjects'> &
  Omit<Subject, 'keys'> & { record_id: number; part: number; current: boolean };

/** Oldest first. */
export async function readStanding(db: Queryable, kind: KindName): Promise<Standing[]> {
  const standing: Standing[] = [];
  for (const { line, side, record_id, part, current, ...decision } of (await db.query<StandingRow>(STANDING, [kind]))
    .rows) {
    if (standing.at(-1)?.id !== decision.id) standing.push({ ...decision, subjects: [] });
    const { subjects } = standing[standing.length - 1];
    if (subjects.at(-1)?.line !== line) subjects.push({ line, side, keys: [] });
    if (current) subjects[subjects.length - 1].keys.push(mentionKey(record_id, part));
  }
  return standing;
}
