import type { Ending, Stay } from './registry.js';

/** The records of one entity that now stand in one cluster. */
export interface Share {
  cluster: number;
  /** For each record, where it has been. Empty where the entity never took in another. */
  trails: Stay[][];
}

/** The id that a record would have if the merges that brought it here were unwound, and since when it had that. */
function homeOf(trail: readonly Stay[], id: number, endings: ReadonlyMap<number, Ending>) {
  let home = { id, since: Infinity };
  for (const stay of trail) {
    if (stay.id !== home.id && endings.get(stay.id)?.into !== id) break;
    home = { id: stay.id, since: stay.from };
  }
  return home;
}

/** For each home of a share's records, when the first of them came there and how many they are. */
function homesOf(share: Share, id: number, endings: ReadonlyMap<number, Ending>) {
  const homes = new Map<number, { since: number; count: number }>();
  for (const trail of share.trails) {
    const home = homeOf(trail, id, endings);
    const { since, count } = homes.get(home.id) ?? { since: Infinity, count: 0 };
    homes.set(home.id, { since: Math.min(since, home.since), count: count + 1 });
  }
  return homes;
}

/**
 * Shares out the ids of an entity that splits; `shares` come largest first. The largest keeps the entity's id, but a
 * share that is only what a merge brought in stands aside, and takes back the id that it had. Returns the cluster that
 * gets each id.
 */
export function divideIds(
  id: number,
  shares: readonly Share[],
  endings: ReadonlyMap<number, Ending>,
): Map<number, number> {
  const homes = shares.map((share) => homesOf(share, id, endings));
  const heirs = new Map<number, { share: number; since: number; count: number }>();
  homes.forEach((ofShare, share) => {
    for (const [home, { since, count }] of ofShare) {
      const heir = heirs.get(home);
      if (home !== id && (!heir || (since - heir.since || heir.count - count) < 0))
        heirs.set(home, { share, since, count });
    }
  });

  const wasBroughtIn = (share: number) => {
    const hereSince = homes[share].get(id)?.since ?? Infinity;
    return [...heirs].some(([home, heir]) => heir.share === share && (endings.get(home)?.version ?? 0) <= hereSince);
  };
  const keeper = Math.max(
    0,
    shares.findIndex((_, share) => !wasBroughtIn(share)),
  );
  const clusters = new Map([[id, shares[keeper].cluster]]);
  for (const [home, { share }] of heirs) if (share !== keeper) clusters.set(home, shares[share].cluster);
  return clusters;
}
