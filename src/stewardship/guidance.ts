import type { Queryable } from '../db/pool.js';
import { recordOfKey, rowsByKey } from '../identity/mention-key.js';
import type { NumberMap } from '../identity/number-map.js';
import type { KindName } from '../kinds/fields.js';
import type { Kind } from '../kinds/kind.js';
import type { Mentions } from '../linkage/mentions.js';
import type { RowPair } from '../linkage/resolver.js';
import { findCovered } from './coverage.js';
import { nameDecisions } from './decide.js';
import { isOnEntity, parts, readStanding, type Standing } from './standing.js';
import { findTies, keysOf, type Tie } from './ties.js';

/** What stewards have decided, in terms of the rows that are being resolved. */
export interface Guidance {
  same: RowPair[];
  different: RowPair[];
  /** Oldest first. */
  pins: { row: number; field: string; values: Record<string, string> }[];
  verified: { row: number; at: string; by: string }[];
  suppressed: number[];
  /** Decisions that apply to none of these rows, nor to any other live one that they were made on. */
  lost: Standing[];
}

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

const hasTwoSides = ({ subjects }: Standing): boolean =>
  new Set(subjects.filter((subject) => subject.isLive).map((subject) => subject.side)).size > 1;

/** @param shares What each share of the rows has lost. */
export function warnOfLost(shares: readonly Standing[][]): string[] {
  const lost = shares.reduce((some, others) => {
    const ids = new Set(others.map(({ id }) => id));
    return some.filter(({ id }) => ids.has(id));
  });
  if (lost.length === 0) return [];
  return [
    `Rows have left their sources with none to succeed them, so these wait for their return: ${nameDecisions(lost)}`,
  ];
}

/** Where the mentions are only a neighbourhood, `records` lists its records, with those that are leaving it. */
export async function loadGuidance(
  db: Queryable,
  kind: Kind,
  mentions: Mentions,
  records?: readonly number[],
): Promise<Guidance> {
  const guidance: Guidance = { same: [], different: [], pins: [], verified: [], suppressed: [], lost: [] };
  const standing = await readStanding(db, kind.name, records);
  if (standing.length === 0) return guidance;

  const rows = rowsByKey(mentions);
  Object.assign(guidance, findPairs(standing, rows));
  const onEntities = standing.filter(isOnEntity);
  const covered = await findCovered(db, onEntities);
  const placed = new Set<Standing>();
  for (const decision of onEntities) {
    const found = rowsOf(covered.get(decision.id) ?? [], rows);
    if (found.length > 0 || decision.subjects.some((subject) => subject.isLive)) placed.add(decision);
    const { action, field, values, decided_at, decided_by } = decision;
    if (action === 'suppress') for (const row of found) guidance.suppressed.push(row);
    if (action === 'verify')
      for (const row of found) guidance.verified.push({ row, at: decided_at.toISOString(), by: decided_by });
    if (field && values && found.length > 0) guidance.pins.push({ row: found[0], field, values });
  }
  guidance.lost = standing.filter((decision) => !(isOnEntity(decision) ? placed.has(decision) : hasTwoSides(decision)));
  return guidance;
}

/** The records that stewards have tied to these, or parted from them. */
export async function boundRecords(db: Queryable, kind: KindName, recordIds: readonly number[]): Promise<number[]> {
  const ties = findTies(await readStanding(db, kind, recordIds));
  const asked = new Set(recordIds);
  const bound = new Set<Tie | undefined>();
  for (const tie of new Set(ties.values())) {
    if (!keysOf(tie).some((key) => asked.has(recordOfKey(key)))) continue;
    bound.add(tie);
    for (const { line } of tie.partedBy.flatMap((decision) => decision.subjects)) bound.add(ties.get(line));
  }
  return [...bound].flatMap((tie) => (tie ? keysOf(tie).map(recordOfKey) : []));
}
