import type { Queryable } from '../db/pool.js';
import type { Kind } from '../kinds/kind.js';
import type { Mentions } from '../linkage/mentions.js';
import type { Resolution } from '../linkage/resolver.js';
import { carryOver, type CarryOver } from './carry-over.js';
import { findHoldings, type Holdings } from './holdings.js';
import { formatId, NO_ID } from './id.js';
import { recordOfKey, rowsByKey, type RecordIds } from './mention-key.js';
import { findFounders, type Founders } from './mint.js';
import { presentWhere, readPresent, type Present } from './present.js';
import { hasMinted } from './registry.js';

export interface IdentifyInput {
  kind: Kind;
  /** Whole entities. */
  mentions: Mentions;
  resolution: Resolution;
  /** The mentions of records that have a present assignment but are no longer live. */
  retired: Mentions;
  /** The records that these entities have or had. Left out where they are all of the kind's. */
  scope?: RecordIds;
  /** Where only a change was resolved: how the rows stood before (see `Constraints`). */
  settled?: Int32Array;
}

/** How the clusters stand to the ids that there were. */
export interface Claims {
  /** The ids that are merged away or retired. */
  goneIds: string[];
  /** `before`, `merged`, `split` and `retired` count entities that were served. */
  counts: { before: number; created: number; merged: number; split: number; retired: number };
  present: Present;
  holdings: Holdings;
  carried: CarryOver;
}

export interface IdentityPlan extends IdentifyInput, Claims {
  /** By cluster. */
  ids: string[];
}

/** Gives each cluster an old id wherever it has a right to one, and finds the founders of the rest. It only reads. */
export async function claimIds(db: Queryable, input: IdentifyInput): Promise<{ claims: Claims; founders: Founders }> {
  const { kind, mentions } = input;
  const { cluster, clusterCount } = input.resolution;
  const present = await presentIn(db, input);
  const hasHistory = present.size > 0 || (await hasMinted(db, kind.name));
  const holdings = await findHoldings(db, kind.name, mentions, present, hasHistory);
  const carried = await carryOver(db, { kind: kind.name, mentions, cluster, clusterCount, present, holdings });
  return {
    claims: { ...summarize(kind, carried), present, holdings, carried },
    founders: findFounders(kind, mentions, cluster, carried.values),
  };
}

/** Around a change, a record's other mention, such as the other half of a couple, can be in an entity that is not at hand. */
async function presentIn(db: Queryable, { kind, mentions, retired, scope, settled }: IdentifyInput): Promise<Present> {
  const present = await readPresent(db, kind.name, scope);
  if (!settled) return present;
  const [rows, gone] = [rowsByKey(mentions), new Set(retired.record)];
  return presentWhere(present, (key) => rows.get(key) >= 0 || gone.has(recordOfKey(key)));
}

/** @param minted What `mintIds` gave for the founders. */
export function identityPlan(input: IdentifyInput, claims: Claims, minted: Uint32Array): IdentityPlan {
  let next = 0;
  const ids = Array.from(claims.carried.values, (id) => formatId(input.kind.name, id === NO_ID ? minted[next++] : id));
  return { ...input, ...claims, ids };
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
