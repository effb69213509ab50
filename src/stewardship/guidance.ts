import type { Queryable } from '../db/pool.js';
import { mentionKey, recordOfKey, rowsByKey } from '../identity/mention-key.js';
import type { NumberMap } from '../identity/number-map.js';
import type { KindName } from '../kinds/fields.js';
import type { Kind } from '../kinds/kind.js';
import type { Mentions } from '../linkage/mentions.js';
import type { RowPair } from '../linkage/resolver.js';
import { joins, parts, readStanding, type Standing } from './standing.js';
import { findTies, keysOf, type Tie } from './ties.js';

/** What stewards have decided, in terms of the rows that are being resolved. */
export interface Guidance {
  same: RowPair[];
  different: RowPair[];
  /** Oldest first. */
  pins: { row: number; field: string; values: Record<string, string> }[];
  verified: { row: number; at: string; by: string }[];
  /** By a steward or by their source. */
  suppressed: number[];
  warnings: string[];
}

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

const rowsOf = (keys: readonly number[], rows: NumberMap): number[] =>
  keys.map((key) => rows.get(key)).filter((row) => row >= 0);

function findPairs(standing: readonly Standing[], rows: NumberMap): Pick<Guidance, 'same' | 'different'> {
  const ties = findTies(standing);
  const same: RowPair[] = [];
  const leaders = new Map<Tie | undefined, number>();
  for (const tie of new Set(ties.values())) {
    // Where a row came back beside its successor, the decision stays with one of them.
    const [leader, ...others] = [...tie.subjects.values()].flatMap((subject) => rowsOf(subject.keys, rows).slice(0, 1));
    if (leader !== undefined) leaders.set(tie, leader);
    for (const row of others) same.push([leader, row]);
  }
  const different: RowPair[] = [];
  for (const { subjects } of standing.filter(parts)) {
    const sides: number[][] = [];
    for (const { line, side } of subjects) {
      const leader = leaders.get(ties.get(line));
      if (leader !== undefined) (sides[side] ??= []).push(leader);
    }
    const filled = sides.filter(Boolean);
    filled.forEach((side, at) => {
      for (const other of filled.slice(at + 1).flat())
        for (const row of side) if (row !== other) different.push([row, other]);
    });
  }
  return { same, different };
}

/** A decision about a whole entity stays with that entity when all the records that it was made on have left. */
async function findLaterMembers(db: Queryable, decisions: readonly Standing[]): Promise<Map<number, number[]>> {
  const members = new Map(decisions.map((decision) => [decision.id, [] as number[]]));
  if (members.size === 0) return members;
  const { rows } = await db.query<{ decision_id: number; record_id: number; part: number }>(LATER_MEMBERS, [
    [...members.keys()],
  ]);
  for (const row of rows) members.get(row.decision_id)?.push(mentionKey(row.record_id, row.part));
  return members;
}

export async function loadGuidance(db: Queryable, kind: Kind, mentions: Mentions): Promise<Guidance> {
  const guidance: Guidance = { same: [], different: [], pins: [], verified: [], suppressed: [], warnings: [] };
  mentions.table.columns.suppress?.codes.forEach((code, row) => code !== 0 && guidance.suppressed.push(row));
  const standing = await readStanding(db, kind.name);
  if (standing.length === 0) return guidance;

  const rows = rowsByKey(mentions);
  Object.assign(guidance, findPairs(standing, rows));
  const onEntities = standing.filter((decision) => !joins(decision) && !parts(decision));
  const keysOfDecision = (decision: Standing) => decision.subjects.flatMap((subject) => subject.keys);
  const later = await findLaterMembers(
    db,
    onEntities.filter((decision) => rowsOf(keysOfDecision(decision), rows).length === 0),
  );
  for (const decision of onEntities) {
    const found = rowsOf(later.get(decision.id) ?? keysOfDecision(decision), rows);
    const { action, field, values, decided_at, decided_by } = decision;
    if (action === 'suppress') for (const row of found) guidance.suppressed.push(row);
    if (action === 'verify')
      for (const row of found) guidance.verified.push({ row, at: decided_at.toISOString(), by: decided_by });
    if (field && values && found.length > 0) guidance.pins.push({ row: found[0], field, values });
  }
  return guidance;
}

/** The records that stewards have tied to these, or parted from them. */
export async function boundRecords(db: Queryable, kind: KindName, recordIds: Iterable<number>): Promise<number[]> {
  const ties = findTies(await readStanding(db, kind));
  const asked = new Set(recordIds);
  const bound = new Set<Tie | undefined>();
  for (const tie of new Set(ties.values())) {
    if (!keysOf(tie).some((key) => asked.has(recordOfKey(key)))) continue;
    bound.add(tie);
    for (const { line } of tie.partedBy.flatMap((decision) => decision.subjects)) bound.add(ties.get(line));
  }
  const records = [...bound].flatMap((tie) => (tie ? keysOf(tie).map(recordOfKey) : []));
  const { rows } = await db.query<{ id: number }>(
    'select id from bronze_record where id = any($1) and retired_by_load_id is null',
    [records],
  );
  return rows.map((row) => row.id);
}
