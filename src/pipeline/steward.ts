import type { Client, Pool } from '../db/pool.js';
import { findEntity } from '../identity/lookup.js';
import { recordOfKey, rowsByKey } from '../identity/mention-key.js';
import type { KindName } from '../kinds/fields.js';
import { KINDS } from '../kinds/registry.js';
import { UserError } from '../normalize/errors.js';
import { findCovered } from '../stewardship/coverage.js';
import { logDecision, type NewDecision } from '../stewardship/decide.js';
import { readDecision, type Decision } from '../stewardship/log.js';
import {
  describeReference,
  findReferenced,
  membersOf,
  type Member,
  type RecordReference,
} from '../stewardship/members.js';
import { regrouping, type Placing } from '../stewardship/regroup.js';
import { readStanding } from '../stewardship/standing.js';
import { markUndone, undoDecision } from '../stewardship/undo.js';
import { amend } from './amend.js';
import { loadMentions } from './records.js';
import { pinnedValues, type PinRequest } from './steward-pins.js';

/** Who acts, and why. */
export interface Steward {
  actor: string;
  note?: string;
}

/** With `placing`, entities are regrouped; an empty one leaves that to the decisions alone. */
type Proposal = Omit<NewDecision, 'note'> & { placing?: Placing };

const recordsOf = (members: readonly Member[]): number[] => members.map(({ key }) => recordOfKey(key));

async function act(
  pool: Pool,
  { actor, note }: Steward,
  propose: (client: Client) => Promise<Proposal>,
): Promise<Decision> {
  const id = await amend(pool, actor, async (client, version) => {
    const { placing, ...decision } = await propose(client);
    const result = await logDecision(client, version, actor, { ...decision, note });
    return {
      kind: decision.kind,
      records: recordsOf(decision.sides.flat()),
      regroup: placing && regrouping(placing),
      result,
    };
  });
  return readDecision(pool, id);
}

/** A record that no run has seen can be decided on too, if it names an entity of this kind. */
async function findSide(client: Client, kind: KindName, reference: RecordReference): Promise<Member[]> {
  const members = await findReferenced(client, kind, reference);
  if (members[0].entityId) return members;
  const rows = rowsByKey(await loadMentions(client, KINDS[kind], recordsOf(members)));
  const named = members.filter(({ key }) => rows.get(key) >= 0);
  if (named.length === 0) throw new UserError(`The ${describeReference(reference)} names no such ${kind}`, 'not_found');
  return named;
}

async function wholeEntity(client: Client, typedId: string) {
  const { kind, id } = await findEntity(client, typedId);
  return { kind, id, members: await membersOf(client, [id]) };
}

export interface Verdict {
  kind: KindName;
  verdict: 'same' | 'different';
  records: readonly RecordReference[];
}

/** Says that all of these records are one entity, or that no two of them are. */
export const decide = (pool: Pool, steward: Steward, { kind, verdict, records }: Verdict) =>
  act(pool, steward, async (client) => {
    const sides: Member[][] = [];
    for (const reference of records) sides.push(await findSide(client, kind, reference));
    return { kind, action: verdict, sides, placing: new Map() };
  });

export const merge = (pool: Pool, steward: Steward, ids: readonly string[]) =>
  act(pool, steward, async (client) => {
    const entities = [];
    for (const id of ids) entities.push(await wholeEntity(client, id));
    const [{ kind }] = entities;
    if (entities.some((entity) => entity.kind !== kind)) throw new UserError('Only entities of one kind can be merged');
    const sides = [...new Map(entities.map(({ id, members }) => [id, members])).values()];
    if (sides.length < 2) throw new UserError(`These are already one ${kind}, ${entities[0].id}`, 'conflict');
    return { kind, action: 'merge', sides, placing: new Map() };
  });

/** Takes these records out of an entity, into one of their own. */
export const split = (pool: Pool, steward: Steward, typedId: string, records: readonly RecordReference[]) =>
  act(pool, steward, async (client) => {
    const { kind, id, members } = await wholeEntity(client, typedId);
    const placing = new Map<number, string>();
    for (const reference of records) {
      for (const { key } of await findReferenced(client, kind, reference, id)) placing.set(key, 'split off');
    }
    const sides = [members.filter(({ key }) => !placing.has(key)), members.filter(({ key }) => placing.has(key))];
    if (sides[0].length === 0) throw new UserError(`A split must leave at least one record in ${id}`);
    return { kind, action: 'split', sides, placing };
  });

export const pin = (pool: Pool, steward: Steward, typedId: string, request: PinRequest) =>
  act(pool, steward, async (client) => {
    const { members, ...entity } = await wholeEntity(client, typedId);
    return { kind: entity.kind, action: 'pin', sides: [members], ...(await pinnedValues(client, entity, request)) };
  });

export const mark = (pool: Pool, steward: Steward, typedId: string, action: 'verify' | 'suppress') =>
  act(pool, steward, async (client) => {
    const { kind, members } = await wholeEntity(client, typedId);
    return { kind, action, sides: [members] };
  });

/** Undoes every suppression that covers an entity. */
export async function unsuppress(pool: Pool, actor: string, typedId: string): Promise<Decision[]> {
  const undone = await amend(pool, actor, async (client) => {
    const { kind, id, members } = await wholeEntity(client, typedId);
    const own = new Set(members.map(({ key }) => key));
    const suppressions = (await readStanding(client, kind, recordsOf(members))).filter(
      ({ action }) => action === 'suppress',
    );
    const lifted = [...(await findCovered(client, suppressions))].filter(([, keys]) =>
      keys.some((key) => own.has(key)),
    );
    if (lifted.length === 0) {
      throw new UserError(
        `No steward has suppressed ${id}. A source's own mark is lifted by loading it without that mark`,
        'conflict',
      );
    }
    const result = lifted.map(([decision]) => decision);
    await markUndone(client, result, actor);
    return { kind, records: lifted.flatMap(([, keys]) => keys.map(recordOfKey)), result };
  });
  return Promise.all(undone.map((id) => readDecision(pool, id)));
}

export async function undo(pool: Pool, actor: string, id: number): Promise<Decision> {
  await amend(pool, actor, async (client) => {
    const { kind, members, placing } = await undoDecision(client, id, actor);
    return { kind, records: recordsOf(members), regroup: placing && regrouping(placing), result: undefined };
  });
  return readDecision(pool, id);
}
