import { copyRows, type CopyCell } from '../db/copy.js';
import type { Client } from '../db/pool.js';
import { formatId, NO_ID } from './id.js';
import type { IdentityPlan } from './identify.js';
import { rowsByKey } from './mention-key.js';
import { foundingHash } from './mint.js';

/** For each entity that is retired, the hash of a founding key that it had. */
function foundingHashes({ kind, retired, present, carried: { formers } }: IdentityPlan): Map<number, number> {
  const hashes = new Map<number, number>();
  if (retired.table.size === 0) return hashes;
  const rows = rowsByKey(retired);
  present.key.forEach((key, slot) => {
    const row = rows.get(key);
    if (row < 0 || formers.heir[formers.indexOf.get(present.id[slot])] >= 0) return;
    const hash = foundingHash(kind, retired, row);
    if (hash !== 0) hashes.set(present.id[slot], hash);
  });
  return hashes;
}

/** Notes the ids that end, and forgets the endings of those that come back. */
export async function writeEndings(client: Client, plan: IdentityPlan, version: number): Promise<void> {
  const { kind, ids } = plan;
  const { values, formers, merged } = plan.carried;
  const revived = ids.filter((_, cluster) => values[cluster] !== NO_ID && formers.indexOf.get(values[cluster]) < 0);
  if (revived.length > 0) await client.query('delete from ended_id where id = any($1)', [revived]);

  if (merged.size > 0) {
    const moves = [
      Array.from(merged.keys(), (id) => formatId(kind.name, id)),
      Array.from(merged.values(), (cluster) => ids[cluster]),
    ];
    // An id with a move of its own goes last, since it may part from the one that it led to.
    for (const column of ['merged_into', 'id']) {
      await client.query(
        `update ended_id set merged_into = move.target, founding_hash = null
         from unnest($1::text[], $2::text[]) move(source, target) where ${column} = move.source`,
        moves,
      );
    }
  }

  if (plan.goneIds.length === 0) return;
  const hashes = foundingHashes(plan);
  function* endings(): Generator<CopyCell[]> {
    for (let former = 0; former < formers.count; former++) {
      const id = formers.id[former];
      const heir = formers.heir[former];
      if (heir >= 0 && values[heir] === id) continue;
      yield [formatId(kind.name, id), heir < 0 ? null : ids[heir], version, formers.served[former], hashes.get(id)];
    }
  }
  await copyRows(client, 'ended_id', ['id', 'merged_into', 'version', 'served', 'founding_hash'], endings());
}
