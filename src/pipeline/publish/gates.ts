import { MARTS } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import { rowsOf } from '../../linkage/groups.js';
import type { Settings } from '../settings.js';
import type { Identified } from './identified.js';

/** Fewer entities than this are never an unusual share, however small the data. */
const LEAST_UNUSUAL = 20;

/** Why a person should look at this outcome before it is served. */
export async function holdReasons(client: Client, identified: Identified, settings: Settings, onlyAdds: boolean) {
  const { kind } = identified.outcome;
  const reasons = kind.name === 'address' ? [] : await giantClusters(client, identified, settings.hold_cluster_names);
  const { merged, split, retired } = identified.identity.counts;
  const changes = [
    ['merge', merged, settings.hold_regrouped_share],
    ['split', split, settings.hold_regrouped_share],
    ['retire', retired, settings.hold_retired_share],
  ] as const;
  if (onlyAdds || changes.every(([, count]) => count < LEAST_UNUSUAL)) return reasons;

  const { rows } = await client.query<{ served: number }>(
    `select count(*)::int as served from ${MARTS[kind.name].name}`,
  );
  const { served } = rows[0];
  for (const [verb, count, share] of changes) {
    if (served === 0 || count < LEAST_UNUSUAL || count <= share * served) continue;
    reasons.push(
      `it would ${verb} ${count} ${kind.plural}, more than ${100 * share}% of the ${served} that are served`,
    );
  }
  return reasons;
}

async function giantClusters(client: Client, { outcome, identity, clusters }: Identified, limit: number) {
  const { kind, mentions, resolution } = outcome;
  const giants = new Map<string, { names: number; records: number }>();
  for (let cluster = 0; cluster < resolution.clusterCount; cluster++) {
    if (clusters.starts[cluster + 1] - clusters.starts[cluster] < limit) continue;
    const members = rowsOf(clusters, cluster);
    const names = new Set(Array.from(members, (row) => kind.namesOf(mentions, row)[0])).size;
    if (names >= limit) giants.set(identity.ids[cluster], { names, records: members.length });
  }
  if (giants.size === 0) return [];

  // One that is served already was approved once, and holds no later run unless it doubles.
  const { name, idColumn } = MARTS[kind.name];
  const { rows } = await client.query<{ id: string; names: number }>(
    `select ${idColumn} as id, cardinality(other_names) + 1 as names from ${name} where ${idColumn} = any($1)`,
    [[...giants.keys()]],
  );
  for (const { id, names } of rows) if (names >= limit && 2 * names > (giants.get(id)?.names ?? 0)) giants.delete(id);
  const largest = [...giants.values()].sort((a, b) => b.names - a.names).at(0);
  if (!largest) return [];
  return [`it would form a giant cluster: one ${kind.name} of ${largest.records} records and ${largest.names} names`];
}
