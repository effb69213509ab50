import { copyLines } from '../db/copy.js';
import type { Client, Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { groupRows, rowsOf } from '../linkage/groups.js';
import type { Mentions } from '../linkage/mentions.js';
import type { BlockingKeys } from '../linkage/resolver.js';
import { mix32 } from '../normalize/hash.js';

// A row for each key would be ten million rows at the reference size; packed into buckets they load in a second.
const BUCKET_BITS = 17;
const ENTRY_BYTES = 8;

const bucketOf = (key: number): number => mix32(key) >>> (32 - BUCKET_BITS);

export async function clearBlockingKeys(client: Client, kind: KindName): Promise<void> {
  await client.query('delete from blocking_bucket where kind = $1', [kind]);
}

/** Keys of retired records stay until the next whole run; those who look keys up keep only assigned records. */
export async function addBlockingKeys(
  client: Client,
  kind: KindName,
  mentions: Mentions,
  { rows, keys }: BlockingKeys,
) {
  const buckets = groupRows(keys.map(bucketOf), 2 ** BUCKET_BITS);
  function* lines() {
    for (let bucket = 0; bucket < 2 ** BUCKET_BITS; bucket++) {
      if (buckets.starts[bucket] === buckets.starts[bucket + 1]) continue;
      const members = rowsOf(buckets, bucket);
      const entries = Buffer.allocUnsafe(members.length * ENTRY_BYTES);
      for (let at = 0; at < members.length; at++) {
        entries.writeUInt32LE(keys[members[at]], at * ENTRY_BYTES);
        entries.writeUInt32LE(mentions.record[rows[members[at]]], at * ENTRY_BYTES + 4);
      }
      yield `${bucket}\t${kind}\t\\\\x${entries.toString('hex')}\n`;
    }
  }
  await copyLines(client, 'blocking_bucket', ['bucket', 'kind', 'entries'], lines());
}

/** The ids of the records that have any of these keys. */
export async function recordsWithKeys(db: Queryable, kind: KindName, keys: Uint32Array): Promise<number[]> {
  if (keys.length === 0) return [];
  const wanted = new Set(keys);
  const { rows } = await db.query<{ entries: Buffer }>({
    name: 'blocking-buckets',
    text: 'select entries from blocking_bucket where bucket = any($2::int[]) and kind = $1',
    values: [kind, [...new Set(keys.map(bucketOf))]],
  });
  const records = new Set<number>();
  for (const { entries } of rows) {
    for (let at = 0; at < entries.length; at += ENTRY_BYTES) {
      if (wanted.has(entries.readUInt32LE(at))) records.add(entries.readUInt32LE(at + 4));
    }
  }
  return [...records];
}
