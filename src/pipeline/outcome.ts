import type { Queryable } from '../db/pool.js';
import type { IdentifyInput } from '../identity/identify.js';
import { recordSuccessions } from '../identity/succession.js';
import type { Kind } from '../kinds/kind.js';
import { buildColumn } from '../linkage/table.js';
import type { Mentions } from '../linkage/mentions.js';
import { NO_MODEL, type Model, type Resolution, type ResolveOptions, type Thresholds } from '../linkage/resolver.js';
import type { Guidance } from '../stewardship/guidance.js';
import { loadMentions } from './records.js';

/** Clusters of one kind, ready to be given ids and published: all, or a share, or those around a change. */
export interface Outcome extends IdentifyInput {
  guidance: Guidance;
  /** Where only a change was resolved: the mentions that are new. */
  added?: Mentions;
  trained: boolean;
}

/** What resolving needs besides the records. */
export interface Resolving {
  db: Queryable;
  kind: Kind;
  thresholds: Thresholds;
  threads: number;
  onProgress?: ResolveOptions['onProgress'];
}

/** Lets new rows inherit the ids and decisions of the rows that they replace. Gives warnings. */
export async function passOn({ db, kind, thresholds }: Resolving, retired: Mentions, added: Mentions, model?: Model) {
  if (added.table.size === 0) return [];
  return recordSuccessions(db, kind, retired, added, model, thresholds, (ids) => loadMentions(db, kind, ids));
}

const NO_CLUSTERS: Resolution = {
  model: NO_MODEL,
  cluster: new Uint32Array(),
  clusterCount: 0,
  probability: new Float32Array(),
  method: buildColumn(0, () => ''),
  links: { left: new Uint32Array(), right: new Uint32Array(), probability: new Float32Array() },
  review: [],
};

export async function resolveMentions(
  { kind, thresholds, threads, onProgress }: Omit<Resolving, 'db'>,
  mentions: Mentions,
  options: Pick<ResolveOptions, 'constraints' | 'model' | 'pinned' | 'scored' | 'withKeys'>,
): Promise<Resolution> {
  if (mentions.table.size === 0) return { ...NO_CLUSTERS, model: options.model ?? NO_CLUSTERS.model };
  return kind.resolver.resolve(mentions, { ...options, thresholds, threads, onProgress });
}
