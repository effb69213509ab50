import { MARTS } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import { formatId } from '../../identity/id.js';
import type { Claims } from '../../identity/identify.js';
import type { Kind } from '../../kinds/kind.js';
import { rowsOf, type Groups } from '../../linkage/groups.js';
import type { Outcome } from '../outcome.js';
import type { KindReport } from '../report.js';
import type { Settings } from '../settings.js';
import type { ResolvedKind } from './resolved.js';

/** Fewer entities than this are never an unusual share, however small the data. */
const LEAST_UNUSUAL = 20;

/** A cluster of too many names. A new one has an id that nothing is served under. */
export interface Crowd {
  id: string;
  names: number;
  records: number;
}

export function findCrowds({ kind, mentions }: Outcome, { carried }: Claims, clusters: Groups, limit: number): Crowd[] {
  const crowds: Crowd[] = [];
  if (kind.name === 'address') return crowds;
  carried.values.forEach((id, cluster) => {
    if (clusters.starts[cluster + 1] - clusters.starts[cluster] < limit) return;
    const members = rowsOf(clusters, cluster);
    const names = new Set(Array.from(members, (row) => kind.namesOf(mentions, row)[0])).size;
    if (names >= limit) crowds.push({ id: formatId(kind.name, id), names, records: members.length });
  });
  return crowds;
}

/** Why a person should look at this kind's outcome before it is served. */
export async function holdReasons(
  client: Client,
  { kind, summaries }: ResolvedKind,
  { merged, split, retired }: KindReport,
  settings: Settings,
  onlyAdds: boolean,
) {
  const reasons = await giantClusters(
    client,
    kind,
    summaries.flatMap(({ crowds }) => crowds),
    settings.hold_cluster_names,
  );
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

async function giantClusters(client: Client, kind: Kind, crowds: Crowd[], limit: number) {
  if (crowds.length === 0) return [];
  // One that is served already was approved once, and holds no later run unless it doubles.
  const { name, idColumn } = MARTS[kind.name];
  const { rows } = await client.query<{ id: string; names: number }>(
    `select ${idColumn} as id, cardinality(other_names) + 1 as names from ${name} where ${idColumn} = any($1)`,
    [crowds.map(({ id }) => id)],
  );
  const namesServed = new Map(rows.map(({ id, names }) => [id, names >= limit ? names : 0]));
  const giants = crowds.filter(({ id, names }) => names >= 2 * (namesServed.get(id) ?? 0));
  const largest = giants.sort((a, b) => b.names - a.names || b.records - a.records).at(0);
  if (!largest) return [];
  return [`it would form a giant cluster: one ${kind.name} of ${largest.records} records and ${largest.names} names`];
}
