import { selectMentions, type Mentions } from '../linkage/mentions.js';
import type { ResolveOptions } from '../linkage/resolver.js';
import { loadGuidance } from '../stewardship/guidance.js';
import type { ChangedRecords } from './changes.js';
import { currentModel } from './models.js';
import { passOn, resolveMentions, type Outcome, type Resolving } from './outcome.js';
import type { KindPlan } from './plan.js';
import { loadMentions } from './records.js';

type Training = Pick<KindPlan, 'train' | 'pinned'>;

/** What the block and score tasks made. */
export type Scored = Required<Pick<ResolveOptions, 'model' | 'scored'>>;

/** All that is settled before the records are compared. */
export async function groundwork(
  resolving: Resolving,
  mentions: Mentions,
  changes: ChangedRecords,
  { train, pinned }: Training,
) {
  const { db, kind } = resolving;
  const stored = await currentModel(db, kind.name);
  const retired = await loadMentions(db, kind, stored ? changes.retired : []);
  const warnings = await passOn(resolving, retired, stored ? mentionsOf(mentions, changes.added) : mentions, stored);
  const guidance = await loadGuidance(db, kind, mentions);
  const constraints = { same: guidance.same, different: guidance.different };
  return { retired, warnings, guidance, options: { constraints, pinned, model: train ? undefined : stored } };
}

/** Resolves every live mention of a kind from nothing but the records and the stewards' decisions. */
export async function resolveWhole(
  resolving: Resolving,
  mentions: Mentions,
  changes: ChangedRecords,
  training: Training,
  scored?: Scored,
): Promise<Outcome> {
  const { options, ...found } = await groundwork(resolving, mentions, changes, training);
  const resolution = await resolveMentions(resolving, mentions, { ...options, ...scored });
  const trained = !options.model && mentions.table.size > 0;
  return { kind: resolving.kind, mentions, whole: true, resolution, trained, ...found };
}

function mentionsOf(mentions: Mentions, recordIds: readonly number[]): Mentions {
  const wanted = new Set(recordIds);
  const rows: number[] = [];
  for (let row = 0; row < mentions.table.size; row++) if (wanted.has(mentions.record[row])) rows.push(row);
  return selectMentions(mentions, rows);
}
