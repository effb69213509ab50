import type { Client } from '../../db/pool.js';
import { identify } from '../../identity/identify.js';
import { groupRows, type Groups } from '../../linkage/groups.js';
import type { Outcome } from '../outcome.js';

/** An outcome whose clusters have ids. Nothing of it is written yet. */
export interface Identified {
  outcome: Outcome;
  identity: Awaited<ReturnType<typeof identify>>;
  clusters: Groups;
}

export async function withIds(client: Client, outcome: Outcome): Promise<Identified> {
  const { kind, mentions, resolution, retired, whole } = outcome;
  const identity = await identify(client, { kind, mentions, resolution, retired, whole });
  return { outcome, identity, clusters: groupRows(resolution.cluster, resolution.clusterCount) };
}
