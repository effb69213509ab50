import { selectMentions, type Mentions } from '../linkage/mentions.js';
import { loadGuidance } from '../stewardship/guidance.js';
import type { ChangedRecords } from './changes.js';
import { currentModel } from './models.js';
import { passOn, resolveMentions, type Outcome, type Resolving } from './outcome.js';
import type { KindPlan } from './plan.js';
import { loadMentions } from './records.js';

/** Resolves every live mention of a kind from nothing but the records and the stewards' decisions. */
export async function resolveWhole(
  resolving: Resolving,
  mentions: Mentions,
  changes: ChangedRecords,
  { train, pinned }: Pick<KindPlan, 'train' | 'pinned'>,
): Promise<Outcome> {
  const { db, kind } = resolving;
  const stored = await currentModel(db, kind.name);
  const retired = await loadMentions(db, kind, stored ? changes.retired : []);
  const warnings = await passOn(resolving, retired, stored ? mentionsOf(mentions, changes.added) : mentions, stored);
  const guidance = await loadGuidance(db, kind, mentions);
  const model = train ? undefined : stored;
  const constraints = { same: guidance.same, different: guidance.different };
  const resolution = await resolveMentions(resolving, mentions, { constraints, model, pinned });
  const trained = !model && mentions.table.size > 0;
  return { kind, mentions, whole: true, resolution, guidance, retired, trained, warnings };
}

function mentionsOf(mentions: Mentions, recordIds: readonly number[]): Mentions {
  const wanted = new Set(recordIds);
  const rows: number[] = [];
  for (let row = 0; row < mentions.table.size; row++) if (wanted.has(mentions.record[row])) rows.push(row);
  return selectMentions(mentions, rows);
}
