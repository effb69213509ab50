import type { Queryable } from '../db/pool.js';
import type { Kind } from '../kinds/kind.js';
import type { Mentions } from '../linkage/mentions.js';
import type { Resolution } from '../linkage/resolver.js';
import { carryOver, type CarryOver } from './carry-over.js';
import { findHoldings, type Holdings } from './holdings.js';
import { formatId, NO_ID } from './id.js';
import { mintIds } from './mint.js';
import { readPresent, type Present } from './present.js';
import { findMinted, hasMinted } from './registry.js';

export interface IdentifyInput {
  kind: Kind;
  /** Whole entities; with `whole`, all of them. */
  mentions: Mentions;
  resolution: Resolution;
  /** The mentions of records that have a present assignment but are no longer live. */
  retired: Mentions;
  whole: boolean;
}

export interface IdentityPlan extends IdentifyInput {
  /** By cluster. */
  ids: string[];
  /** The ids that are merged away or retired. */
  goneIds: string[];
  /** `before`, `merged`, `split` and `retired` count entities that were served. */
  counts: { before: number; created: number; merged: number; split: number; retired: number };
  present: Present;
  holdings: Holdings;
  carried: CarryOver;
}

/** Gives each cluster its id, an old one wherever it has a right to one. It only reads. */
export async function identify(db: Queryable, input: IdentifyInput): Promise<IdentityPlan> {
  const { kind, mentions, retired, whole } = input;
  const { cluster, clusterCount } = input.resolution;
  const present = await readPresent(db, kind.name, whole ? undefined : [...mentions.record, ...retired.record]);
  const hasHistory = present.size > 0 || (await hasMinted(db, kind.name));
  const holdings = await findHoldings(db, kind.name, mentions, present, hasHistory);
  const carried = await carryOver(db, { kind: kind.name, mentions, cluster, clusterCount, present, holdings });

  const ids = Array.from(carried.values, (value) => (value === NO_ID ? '' : formatId(kind.name, value)));
  const findTaken = async (proposed: string[]) => (hasHistory ? findMinted(db, proposed) : new Set<string>());
  await mintIds({ kind, mentions, cluster, ids, findTaken });
  return { ...input, ids, ...summarize(kind, carried), present, holdings, carried };
}

function summarize(kind: Kind, { values, formers, merged, splits }: CarryOver) {
  const counts = { before: 0, created: values.length, merged: 0, split: 0, retired: 0 };
  const goneIds: string[] = [];
  for (let former = 0; former < formers.count; former++) {
    const id = formers.id[former];
    const fate = formers.heir[former] < 0 ? 'retired' : merged.has(id) ? 'merged' : undefined;
    if (fate) goneIds.push(formatId(kind.name, id));
    else counts.created--;
    if (!formers.served[former]) continue;
    counts.before++;
    if (fate) counts[fate]++;
    if (splits.has(id)) counts.split++;
  }
  return { goneIds, counts };
}
