import type { Client, Pool } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { openVersion, withPublishLock } from './publish/lock.js';
import { Publication } from './publish/publication.js';
import type { Regroup } from './resolve-changes.js';
import { readSettings } from './settings.js';

export interface Amendment<T> {
  kind: KindName;
  /** The records whose entities are published again. */
  records: readonly number[];
  /** Without it, every record stays in the entity that it is in. */
  regroup?: Regroup;
  result: T;
}

/** Makes a steward's change and serves its effect at once, in one transaction. It waits for a publish under way. */
export function amend<T>(
  pool: Pool,
  actor: string,
  change: (client: Client, version: number) => Promise<Amendment<T>>,
): Promise<T> {
  return withPublishLock(pool, async (client) => {
    const version = await openVersion(client, actor);
    const { kind, records, regroup, result } = await change(client, version);
    const publication = new Publication(client, version, await readSettings(client));
    await publication.republish(kind, records, regroup);
    await publication.finish();
    return result;
  });
}
