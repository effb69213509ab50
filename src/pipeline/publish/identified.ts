import type { Client } from '../../db/pool.js';
import { claimIds, identityPlan, type Claims, type IdentityPlan } from '../../identity/identify.js';
import { mintIds, type Founders } from '../../identity/mint.js';
import { findMinted, hasMinted } from '../../identity/registry.js';
import type { Kind } from '../../kinds/kind.js';
import { groupRows, type Groups } from '../../linkage/groups.js';
import type { Outcome } from '../outcome.js';
import { loadMentions } from '../records.js';

/** An outcome whose clusters have ids. Nothing of it is written yet. */
export interface Identified {
  outcome: Outcome;
  identity: IdentityPlan;
  clusters: Groups;
}

/** The new ids of each share. */
export async function mint(client: Client, kind: Kind, shares: readonly Founders[]): Promise<Uint32Array[]> {
  const mayBeTaken = shares.some(({ seeds }) => seeds.length > 0) && (await hasMinted(client, kind.name));
  const findTaken = mayBeTaken ? (ids: string[]) => findMinted(client, ids) : undefined;
  return mintIds({ kind: kind.name, load: (records) => loadMentions(client, kind, records), findTaken }, shares);
}

export function withIds(outcome: Outcome, claims: Claims, minted: Uint32Array): Identified {
  const { cluster, clusterCount } = outcome.resolution;
  return { outcome, identity: identityPlan(outcome, claims, minted), clusters: groupRows(cluster, clusterCount) };
}

export async function identify(client: Client, outcome: Outcome): Promise<Identified> {
  const { claims, founders } = await claimIds(client, outcome);
  const [minted] = await mint(client, outcome.kind, [founders]);
  return withIds(outcome, claims, minted);
}
