import { copyLines } from '../db/copy.js';
import type { Client, Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { mix32 } from '../normalize/hash.js';
import type { Outcome } from './outcome.js';

// A row for each key would be ten million rows at the reference size; packed into buckets they load in a second.
const BUCKET_BITS = 17;
const BUCKETS = 2 ** BUCKET_BITS;
const ENTRY_BYTES = 8;

const bucketOf = (key: number): number => mix32(key) >>> (32 - BUCKET_BITS);

/** Keys with their records, by bucket: bucket `first + b` is `entries` from `starts[b]` up to `starts[b + 1]`. */
export interface Buckets {
  first: number;
  starts: Uint32Array;
  entries: Buffer;
}

/** The keys of the records that an outcome adds; of all of them where none was settled. */
export function bucketsOf({ kind, mentions, added = mentions, resolution }: Outcome): Buckets {
  const none = { rows: new Uint32Array(), keys: new Uint32Array() };
  const { rows, keys } =
    resolution.keys ?? (added.table.size > 0 ? kind.resolver.blockingKeys(added, resolution.model) : none);
  const starts = new Uint32Array(BUCKETS + 1);
  for (let at = 0; at < keys.length; at++) starts[bucketOf(keys[at]) + 1] += ENTRY_BYTES;
  for (let bucket = 0; bucket < BUCKETS; bucket++) starts[bucket + 1] += starts[bucket];
  const next = starts.slice();
  const entries = new DataView(new ArrayBuffer(keys.length * ENTRY_BYTES));
  for (let at = 0; at < keys.length; at++) {
    const end = (next[bucketOf(keys[at])] += ENTRY_BYTES);
    entries.setUint32(end - 8, keys[at], true);
    entries.setUint32(end - 4, added.record[rows[at]], true);
  }
  return { first: 0, starts, entries: Buffer.from(entries.buffer) };
}

/** One of `count` even stretches of all the buckets. */
export function stretchOf({ starts, entries }: Buckets, at: number, count: number): Buckets {
  const [first, end] = [at, at + 1].map((stretch) => Math.floor((BUCKETS * stretch) / count));
  return {
    first,
    starts: starts.subarray(first, end + 1).map((start) => start - starts[first]),
    entries: entries.subarray(starts[first], starts[end]),
  };
}

/** Keys of retired records stay until a whole run does this; those who look keys up keep only assigned records. */
export const clearBuckets = (client: Client, kind: KindName) =>
  client.query('delete from blocking_bucket where kind = $1', [kind]);

/** Adds a row to each bucket, for all the shares together. They must hold the same stretch of the buckets. */
export async function storeBuckets(client: Client, kind: KindName, shares: readonly Buckets[]): Promise<void> {
  const [
    {
      first,
      starts: { length },
    },
  ] = shares;
  function* lines() {
    for (let at = 0; at < length - 1; at++) {
      let hex = '';
      for (const { starts, entries } of shares)
        if (starts[at] < starts[at + 1]) hex += entries.toString('hex', starts[at], starts[at + 1]);
      if (hex) yield `${first + at}\t${kind}\t\\\\x${hex}\n`;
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
