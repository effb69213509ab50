import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { ID_DIGITS, idValueAt } from './id.js';
import { mentionKey, sqlNumbers, type RecordIds } from './mention-key.js';

/** Present assignments, column by column. */
export interface Present {
  size: number;
  key: Float64Array;
  id: Uint32Array;
  contentHash: Int32Array;
  served: Uint8Array;
}

const ROW_BYTES = 11 + ID_DIGITS;

/** Packed by the server, since the driver takes many times longer to make an object of each row. */
const PACKED_ASSIGNMENTS = `
  select string_agg(
    int4send(record_id) || int4send(content_hash) || int2send(part) || boolsend(served)
      || textsend(right(entity_id, ${ID_DIGITS})), '') as packed
  from assignment
  where kind = $1 and to_version is null and ($2::int[] is null or record_id = any($2))
  group by record_id >> 16`;

export function presentWhere({ key, id, contentHash, served }: Present, isKept: (key: number) => boolean): Present {
  const kept = (_: number, slot: number) => isKept(key[slot]);
  const keys = key.filter(isKept);
  return {
    size: keys.length,
    key: keys,
    id: id.filter(kept),
    contentHash: contentHash.filter(kept),
    served: served.filter(kept),
  };
}

/** The present assignments of these records, or of all. */
export async function readPresent(db: Queryable, kind: KindName, records?: RecordIds): Promise<Present> {
  const { rows } = await db.query<{ packed: Buffer }>(PACKED_ASSIGNMENTS, [kind, records && sqlNumbers(records)]);
  const size = rows.reduce((total, { packed }) => total + packed.length / ROW_BYTES, 0);
  const present: Present = {
    size,
    key: new Float64Array(size),
    id: new Uint32Array(size),
    contentHash: new Int32Array(size),
    served: new Uint8Array(size),
  };
  let slot = 0;
  for (const { packed } of rows) {
    for (let at = 0; at < packed.length; at += ROW_BYTES, slot++) {
      present.key[slot] = mentionKey(packed.readInt32BE(at), packed.readInt16BE(at + 8));
      present.contentHash[slot] = packed.readInt32BE(at + 4);
      present.served[slot] = packed[at + 10];
      present.id[slot] = idValueAt(packed, at + 11);
    }
  }
  return present;
}
