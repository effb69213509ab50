import type { Client } from '../db/pool.js';
import { idValue } from '../identity/id.js';
import { readTrails } from '../identity/registry.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { findCovered } from './coverage.js';
import { chainBetween, nameDecisions } from './decide.js';
import { readDecision } from './log.js';
import { findAssigned, membersOf, type Member } from './members.js';
import type { Placing } from './regroup.js';
import { joins, parts, readStanding, type Standing } from './standing.js';
import { findTies } from './ties.js';

/** Whether an older decision on the same records was undone after this one was made. */
const IS_OVERTAKEN = `
  select from decision d join decision_record r on r.decision_id = d.id
  join decision_record shared on (shared.record_id, shared.part) = (r.record_id, r.part)
  join decision older on older.id = shared.decision_id and older.id < d.id and older.kind = d.kind
  where d.id = $1 and older.undone_at > d.decided_at and older.action in ('same', 'different', 'merge', 'split') limit 1`;

/** Each mention goes back to the entity that it was in before the decision. The model places those that came later. */
async function formerPlaces(
  client: Client,
  kind: KindName,
  decision: Standing,
  members: readonly Member[],
): Promise<Placing> {
  const { rows } = await client.query<{ entity_id: string | null }>(
    'select distinct entity_id from decision_record where decision_id = $1',
    [decision.id],
  );
  const formerIds = new Set(rows.flatMap((row) => (row.entity_id ? [idValue(row.entity_id)] : [])));
  const changedSomething = joins(decision) ? formerIds.size > 1 : formerIds.size === 1;
  // Else there is no earlier state to go back to, and the model decides.
  const canRestore = changedSomething && (await client.query(IS_OVERTAKEN, [decision.id])).rowCount === 0;
  const trails = await readTrails(client, kind, canRestore ? members.map((member) => member.key) : []);
  return new Map(
    members.map(({ key, entityId }) => {
      const stay = trails
        .get(key)
        ?.find(({ from, to }) => from < decision.version && (to ?? Infinity) >= decision.version);
      if (!stay || !formerIds.has(stay.id)) return [key, null];
      return [key, joins(decision) ? `${entityId} was ${stay.id}` : `was ${stay.id}`];
    }),
  );
}

/** To undo a merge that a later one has taken in would change nothing. */
function refuseIfStillJoined(merge: Standing, others: readonly Standing[]): void {
  const ties = findTies(others);
  const [first] = merge.subjects;
  const tie = ties.get(first.line);
  if (!tie || !merge.subjects.every(({ line }) => tie.subjects.has(line))) return;
  const other = merge.subjects.find(({ side }) => side !== first.side) ?? first;
  const chain = nameDecisions(chainBetween(tie, first.line, other.line));
  throw new UserError(`These records are also joined by ${chain}; undo that first`, 'conflict');
}

export async function markUndone(client: Client, ids: readonly number[], actor: string): Promise<void> {
  await client.query('update decision set undone_by = $2, undone_at = clock_timestamp() where id = any($1)', [
    ids,
    actor,
  ]);
}

/** Lifts a decision. Returns the mentions that this bears on and, where entities have to change, their new places. */
export async function undoDecision(client: Client, id: number, actor: string) {
  const { kind, undone_by } = await readDecision(client, id);
  const { rows } = await client.query<{ record_id: number }>(
    'select record_id from decision_record where decision_id = $1',
    [id],
  );
  const standing = await readStanding(
    client,
    kind,
    rows.map((row) => row.record_id),
  );
  const decision = standing.find((candidate) => candidate.id === id);
  if (!decision) throw new UserError(`Decision ${id} was already undone, by ${undone_by}`, 'conflict');
  if (decision.action === 'merge')
    refuseIfStillJoined(
      decision,
      standing.filter((other) => other !== decision),
    );

  const covered = await findAssigned(client, kind, (await findCovered(client, [decision])).get(id) ?? []);
  const members = await membersOf(
    client,
    covered.map((member) => member.entityId),
  );
  const placing = joins(decision) || parts(decision) ? await formerPlaces(client, kind, decision, members) : undefined;
  await markUndone(client, [id], actor);
  return { kind, members, placing };
}
