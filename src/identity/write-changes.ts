import { copyRows, type CopyCell } from '../db/copy.js';
import type { Client } from '../db/pool.js';
import { CHANGE_EVENTS } from '../db/schema/identity.js';
import { formatId, NO_ID } from './id.js';
import type { IdentityPlan } from './identify.js';
import type { Publication } from './write.js';

type Entries = Record<(typeof CHANGE_EVENTS)[number], string[]>;

/** Few enough that a batch stays under the 2 kB from which PostgreSQL tries to compress a row. */
const EVENTS_PER_BATCH = 200;

function clustersWith({ resolution }: IdentityPlan, isSuch: (row: number) => boolean): Uint8Array {
  const found = new Uint8Array(resolution.clusterCount);
  resolution.cluster.forEach((cluster, row) => isSuch(row) && (found[cluster] = 1));
  return found;
}

function findEntries(plan: IdentityPlan, { updatedIds, ...publication }: Publication): Entries {
  const { kind, ids } = plan;
  const { values, formers, merged, splits } = plan.carried;
  const entries: Entries = { created: [], updated: [], merged: [], split: [], retired: [], suppressed: [] };
  const wasServed = (id: number) => id !== NO_ID && formers.served[formers.indexOf.get(id)] === 1;
  const served = clustersWith(plan, (row) => publication.served[row] === 1);
  // Only suppression hides an entity that has a row of a source that is not a match target.
  const { sources, source, table } = plan.mentions;
  const listed = clustersWith(plan, (row) => !sources[source[row]].matchTarget || !!table.columns.suppress?.codes[row]);
  const hide = (id: string, cluster: number) => entries[listed[cluster] ? 'suppressed' : 'retired'].push(id);

  let updated: Set<string> | undefined;
  ids.forEach((id, cluster) => {
    if (!wasServed(values[cluster])) {
      if (served[cluster]) entries.created.push(id);
    } else if (!served[cluster]) hide(id, cluster);
    else if ((updated ??= new Set(updatedIds)).has(id)) entries.updated.push(id);
  });
  for (const [id, cluster] of merged) {
    const hadEnded = formers.indexOf.get(id) < 0;
    if (served[cluster] && (hadEnded || wasServed(id)))
      entries.merged.push(`${formatId(kind.name, id)}:${ids[cluster]}`);
    else if (wasServed(id)) hide(formatId(kind.name, id), cluster);
  }
  for (const [id, clusters] of splits) {
    if (!wasServed(id)) continue;
    for (const cluster of clusters)
      if (served[cluster]) entries.split.push(`${formatId(kind.name, id)}:${ids[cluster]}`);
  }
  for (let former = 0; former < formers.count; former++) {
    if (formers.served[former] && formers.heir[former] < 0)
      entries.retired.push(formatId(kind.name, formers.id[former]));
  }
  return entries;
}

/** Publishes hold one lock, so batches commit in the order of their ids and a reader never passes one unseen. */
export async function writeChanges(client: Client, plan: IdentityPlan, publication: Publication): Promise<void> {
  const entries = findEntries(plan, publication);
  const batches: CopyCell[][] = [];
  for (const event of CHANGE_EVENTS) {
    for (let start = 0; start < entries[event].length; start += EVENTS_PER_BATCH) {
      const batch = entries[event].slice(start, start + EVENTS_PER_BATCH).join(' ');
      batches.push([publication.version, plan.kind.name, event, batch]);
    }
  }
  if (batches.length > 0) await copyRows(client, 'change_batch', ['version', 'kind', 'event', 'entries'], batches);
}
