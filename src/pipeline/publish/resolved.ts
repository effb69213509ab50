import type { Claims } from '../../identity/identify.js';
import type { Founders } from '../../identity/mint.js';
import type { Kind } from '../../kinds/kind.js';
import { groupRows } from '../../linkage/groups.js';
import type { Model } from '../../linkage/resolver.js';
import type { Standing } from '../../stewardship/standing.js';
import type { Buckets } from '../blocking-index.js';
import { tallyOf, type Tally } from '../kind-report.js';
import type { Outcome } from '../outcome.js';
import type { Settings } from '../settings.js';
import { findCrowds, type Crowd } from './gates.js';

/** What publishing must know of every share of a kind before it writes any. */
export interface Summary {
  mentions: number;
  /** How many of them were assigned before, with those that are gone. */
  assigned: number;
  /** How many came or went, where only a change was resolved; else how many went. */
  changed: number;
  tally: Tally;
  crowds: Crowd[];
  founders: Founders;
  lost: Standing[];
  /** Where it was trained for this outcome. */
  model?: Model;
}

/** A kind that is ready to publish, in shares that are fetched one at a time. */
export interface ResolvedKind {
  kind: Kind;
  /** The shares together are all of the kind. */
  whole: boolean;
  warnings: string[];
  summaries: Summary[];
  share(at: number): Promise<{ outcome: Outcome; claims: Claims }>;
  /** One stretch of every share's blocking keys. There are as many stretches as shares. */
  buckets(at: number): Promise<Buckets[]>;
}

export function summarize(outcome: Outcome, claims: Claims, founders: Founders, settings: Settings): Summary {
  const { mentions, resolution, added, retired, guidance, trained } = outcome;
  const clusters = groupRows(resolution.cluster, resolution.clusterCount);
  return {
    mentions: mentions.table.size,
    assigned: claims.present.size,
    changed: (added?.table.size ?? 0) + retired.table.size,
    tally: tallyOf(outcome, claims, clusters),
    crowds: findCrowds(outcome, claims, clusters, settings.hold_cluster_names),
    founders,
    lost: guidance.lost,
    model: trained ? resolution.model : undefined,
  };
}
