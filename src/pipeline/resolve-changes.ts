import { concatMentions, selectMentions, type Mentions } from '../linkage/mentions.js';
import type { Constraints, Model } from '../linkage/resolver.js';
import { boundRecords, loadGuidance } from '../stewardship/guidance.js';
import { recordsWithKeys } from './blocking-index.js';
import { entitiesOf, settledRows } from './neighbourhood.js';
import { resolveMentions, type Outcome, type Resolving } from './outcome.js';

/** Changes `settled` in place: a row is given another group, or -1 to be resolved afresh. */
export type Regroup = (mentions: Mentions, settled: Int32Array, decisions: Omit<Constraints, 'settled'>) => void;

export interface Change {
  added: Mentions;
  retired: Mentions;
  /** Published records whose entities must be published again. */
  touched: readonly number[];
  regroup?: Regroup;
}

/** Resolves a change among its neighbours, with the stored model. Other entities stay as they are. */
export async function resolveChanges(resolving: Resolving, model: Model, change: Change): Promise<Outcome> {
  const { db, kind } = resolving;
  const { added, retired, regroup } = change;
  const retiredRecords = new Set(retired.record);
  const changed = await entitiesOf(db, kind, [...retiredRecords, ...change.touched]);
  const mayMove = added.table.size > 0 || retiredRecords.size > 0 || regroup;
  const published = mayMove
    ? await withNeighbours(resolving, model, concatMentions([changed.mentions, added]))
    : changed;

  // An entity that lost a row may have been held together by it, so the rest of its rows are resolved afresh.
  const bereft = new Set(published.entityIds.filter((_, row) => retiredRecords.has(published.mentions.record[row])));
  const kept = [...published.entityIds.keys()].filter((row) => !retiredRecords.has(published.mentions.record[row]));
  const keptIds = kept.map((row) => published.entityIds[row]);
  const settled = settledRows(keptIds, added.table.size);
  keptIds.forEach((id, row) => {
    if (bereft.has(id)) settled[row] = -1;
  });

  const mentions = concatMentions([selectMentions(published.mentions, kept), added]);
  const scope = [...mentions.record, ...retired.record];
  const guidance = await loadGuidance(db, kind, mentions, scope);
  const decisions = { same: guidance.same, different: guidance.different };
  regroup?.(mentions, settled, decisions);
  const resolution = await resolveMentions(resolving, mentions, { constraints: { ...decisions, settled }, model });
  return { kind, mentions, scope, resolution, guidance, retired, added, settled, trained: false };
}

async function withNeighbours({ db, kind }: Resolving, model: Model, changed: Mentions) {
  const records = [...new Set(changed.record)];
  const keys = changed.table.size > 0 ? kind.resolver.blockingKeys(changed, model).keys : new Uint32Array();
  const candidates = await recordsWithKeys(db, kind.name, keys);
  return entitiesOf(db, kind, records.concat(candidates, await boundRecords(db, kind.name, records)));
}
