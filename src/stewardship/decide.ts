import { copyRows } from '../db/copy.js';
import { orm, type Client } from '../db/pool.js';
import { decision as decisionTable } from '../db/schema/stewardship.js';
import { partOfKey, recordOfKey } from '../identity/mention-key.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import type { Member } from './members.js';
import { joins, parts, readStanding, type Action, type Standing } from './standing.js';
import { findTies, type Tie } from './ties.js';

export interface NewDecision {
  kind: KindName;
  action: Action;
  sides: Member[][];
  field?: string;
  values?: Record<string, string>;
  note?: string;
}

const RECORD_COLUMNS = ['decision_id', 'record_id', 'part', 'side', 'entity_id'];
const MOST_NAMED = 5;

export function nameDecisions(decisions: readonly Standing[]): string {
  const names = decisions.map(
    ({ id, action, decided_by, decided_at }) =>
      `decision ${id} (${action}, by ${decided_by} on ${decided_at.toISOString().slice(0, 10)})`,
  );
  const unnamed = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(' and ') + (unnamed > 0 ? ` and ${unnamed} more` : '');
}

/** The fewest decisions that join one line of a tie to another. */
export function chainBetween(tie: Tie, from: number, to: number): Standing[] {
  const chains = new Map<number, Standing[]>([[from, []]]);
  const unused = new Set(tie.joinedBy);
  for (const [line, chain] of chains) {
    if (line === to) return chain;
    for (const decision of unused) {
      if (!decision.subjects.some((subject) => subject.line === line)) continue;
      unused.delete(decision);
      for (const subject of decision.subjects)
        if (!chains.has(subject.line)) chains.set(subject.line, [...chain, decision]);
    }
  }
  return [];
}

/** The decisions that cannot hold together with the latest: one that parts two records, and a chain that joins them. */
function findContradiction(standing: readonly Standing[], latest: Standing): Standing[] {
  const ties = findTies(standing);
  const suspects = parts(latest) ? [latest] : (ties.get(latest.subjects[0].line)?.partedBy ?? []);
  for (const parting of suspects) {
    const firstOfTie = new Map<Tie | undefined, { line: number; side: number }>();
    for (const subject of parting.subjects) {
      const tie = ties.get(subject.line);
      const first = firstOfTie.get(tie) ?? subject;
      firstOfTie.set(tie, first);
      if (!tie || first.side === subject.side) continue;
      return [parting, ...chainBetween(tie, first.line, subject.line)].filter((decision) => decision !== latest);
    }
  }
  return [];
}

/** Logs a decision, or throws where it contradicts one that stands. Call it in a transaction, under the publish lock. */
export async function logDecision(
  client: Client,
  version: number,
  actor: string,
  { sides, ...decision }: NewDecision,
): Promise<number> {
  const keys = sides.flat().map((member) => member.key);
  if (new Set(keys).size < keys.length) throw new UserError('A record is named twice');
  const [{ id }] = await orm(client)
    .insert(decisionTable)
    .values({ ...decision, version, decided_by: actor })
    .returning({ id: decisionTable.id });
  const rows = sides.flatMap((members, side) =>
    members.map(({ key, entityId }) => [id, recordOfKey(key), partOfKey(key), side, entityId]),
  );
  await copyRows(client, 'decision_record', RECORD_COLUMNS, rows);
  if (!joins(decision) && !parts(decision)) return id;

  const standing = await readStanding(client, decision.kind, keys.map(recordOfKey));
  const contradicted = findContradiction(standing, standing[standing.length - 1]);
  if (contradicted.length > 0) {
    const remedy = contradicted.length === 1 ? 'undo that first' : 'undo one of those first';
    throw new UserError(`This contradicts ${nameDecisions(contradicted)}; ${remedy}`, 'conflict');
  }
  return id;
}
