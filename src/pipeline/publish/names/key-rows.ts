import { from as copyFrom } from 'pg-copy-streams';
import { pipeline } from 'node:stream/promises';
import type { Client } from '../../../db/pool.js';
import { groupRows } from '../../../linkage/groups.js';
import { writeText } from '../../../normalize/bytes.js';

export const UNRANKED = 0xffffffff;

/** What a row says of its entity. */
export interface Entry {
  standing: number;
  trust: number;
  id: string;
  names: string;
  facets: string;
}

const COLUMNS = ['pair_key', 'rank_key', 'standing', 'trust', 'entity_id', 'names', 'facets'];
const COPY_HEADER = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const COPY_TRAILER = Buffer.from([0xff, 0xff]);
const ROWS_PER_CHUNK = 1024;
const STRIDE = 4;
const KEY_BYTES = 26;
const NULL_LENGTH = -1;
const [WORD, SPELLING, RANK, ENTRY, ROW_WIDTH] = [0, 1, 2, 3, 4];

/** The rows that a publish adds to a name index. An entry is encoded once, in COPY's binary form, for all its rows. */
export class KeyRows {
  private entries = Buffer.allocUnsafe(1 << 12);
  private entriesEnd = 0;
  private rows = new Uint32Array(ROW_WIDTH << 8);
  private count = 0;

  /** Returns the entry's handle. */
  addEntry({ standing, trust, id, names, facets }: Entry): number {
    const start = this.entriesEnd;
    const needed = start + 32 + 3 * (id.length + names.length + facets.length);
    if (needed > this.entries.length) this.entries = Buffer.concat([this.entries], Math.ceil(1.5 * needed));
    const { entries } = this;
    let end = start + 4;
    for (const number of [standing, trust]) end = entries.writeInt16BE(number, entries.writeInt32BE(2, end));
    for (const text of [id, names, facets]) {
      const length = writeText(entries, end + 4, text) - (end + 4);
      end = entries.writeInt32BE(length, end) + length;
    }
    entries.writeUInt32BE(end - start - 4, start);
    this.entriesEnd = end;
    return start;
  }

  addRow(word: number, spelling: number, rank: number, entry: number): void {
    const at = ROW_WIDTH * this.count++;
    if (at === this.rows.length) {
      const grown = new Uint32Array(2 * at);
      grown.set(this.rows);
      this.rows = grown;
    }
    this.rows[at + WORD] = word;
    this.rows[at + SPELLING] = spelling;
    this.rows[at + RANK] = rank;
    this.rows[at + ENTRY] = entry;
  }

  /** `firstKeys` holds each word's first key. */
  async copyTo(client: Client, table: string, firstKeys: readonly number[]): Promise<void> {
    if (this.count === 0) return;
    const copy = client.query(copyFrom(`copy ${table} (${COLUMNS.join()}) from stdin (format binary)`));
    await pipeline(this.chunks(firstKeys), copy);
  }

  /** In the order of their pair keys: a search then reads few pages, and that index is built without a sort. */
  private sortedRows(firstKeys: readonly number[]): Uint32Array {
    const { rows, count } = this;
    const spellings = new Map<number, number>();
    const placeOfRow = new Uint32Array(count);
    for (let row = 0; row < count; row++) {
      const spelling = rows[ROW_WIDTH * row + SPELLING];
      placeOfRow[row] = spellings.get(spelling) ?? spellings.set(spelling, spellings.size).size - 1;
    }
    const placeOfSpelling = placesInOrder([...spellings.keys()]);
    for (let row = 0; row < count; row++) placeOfRow[row] = placeOfSpelling[placeOfRow[row]];
    const bySpelling = groupRows(placeOfRow, spellings.size).rows;
    const placeOfWord = placesInOrder(firstKeys);
    for (let at = 0; at < count; at++) placeOfRow[at] = placeOfWord[rows[ROW_WIDTH * bySpelling[at] + WORD]];
    return groupRows(placeOfRow, firstKeys.length).rows.map((at) => bySpelling[at]);
  }

  private *chunks(firstKeys: readonly number[]): Generator<Uint8Array> {
    yield COPY_HEADER;
    const sorted = this.sortedRows(firstKeys);
    for (let start = 0; start < sorted.length; start += ROWS_PER_CHUNK) {
      yield this.encode(sorted.subarray(start, start + ROWS_PER_CHUNK), firstKeys);
    }
    yield COPY_TRAILER;
  }

  private encode(some: Uint32Array, firstKeys: readonly number[]): Uint8Array {
    const { rows } = this;
    const entries = viewOf(this.entries);
    // Rows and entries lie scattered. Short loops of independent reads let their cache misses overlap.
    const starts = some.map((row) => rows[ROW_WIDTH * row + ENTRY]);
    const lengths = starts.map((start) => entries.getUint32(start));
    const chunk = Buffer.allocUnsafe(lengths.reduce((total, length) => total + KEY_BYTES + length, STRIDE));
    const view = viewOf(chunk);
    let end = 0;
    for (let at = 0; at < some.length; at++) {
      const row = ROW_WIDTH * some[at];
      const firstKey = firstKeys[rows[row + WORD]];
      view.setInt16(end, COLUMNS.length);
      end = writeKey(view, end + 2, firstKey + rows[row + SPELLING]);
      end = writeKey(view, end, rows[row + RANK] === UNRANKED ? undefined : firstKey + rows[row + RANK]);
      // A call to `copy` costs more than an entry's few strides. What they overrun is overwritten or cut off.
      for (let done = 0; done < lengths[at]; done += STRIDE) {
        view.setInt32(end + done, entries.getInt32(starts[at] + 4 + done, true), true);
      }
      end += lengths[at];
    }
    return chunk.subarray(0, end);
  }
}

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function writeKey(view: DataView, at: number, key: number | undefined): number {
  view.setInt32(at, key === undefined ? NULL_LENGTH : 8);
  if (key === undefined) return at + 4;
  view.setUint32(at + 4, Math.floor(key / 2 ** 32));
  view.setUint32(at + 8, key >>> 0);
  return at + 12;
}

/** Where each value would stand if they were sorted. */
function placesInOrder(values: readonly number[]): Uint32Array {
  const places = new Uint32Array(values.length);
  const order = Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  order.forEach((at, place) => (places[at] = place));
  return places;
}
