import { copyRows, type CopyCell } from '../../db/copy.js';
import type { Client } from '../../db/pool.js';
import type { MartRow } from '../../kinds/kind.js';
import { Dictionary } from '../../normalize/dictionary.js';
import { boundsOf } from '../../normalize/geography.js';
import { sumOf } from '../../normalize/sum.js';
import {
  BUCKET_COLUMNS,
  idOfEntry,
  LEAST_SHOWN_TRUST,
  packEntry,
  splitEntries,
  SQUARE_SUMMARY,
  squareBucketOf,
  streetBucketOf,
  unpackEntry,
} from './addresses/entries.js';
import type { MartIndex } from './mart-index.js';

/** A table with a row of packed entries for each bucket. A publish rewrites only the buckets that it touches. */
class BucketTable {
  private readonly buckets = new Dictionary();
  /** The entries of each bucket that was touched, by its code. */
  private readonly touched: string[][] = [[]];

  constructor(
    readonly name: string,
    private readonly summaryColumns: readonly string[] = [],
    private readonly summarize: (entries: string[]) => CopyCell[] = () => [],
  ) {}

  touch(bucket: string): string[] {
    return (this.touched[this.buckets.code(bucket)] ??= []);
  }

  async write(client: Client, version: number, retracted: ReadonlySet<string>): Promise<void> {
    const { name, touched, summarize } = this;
    const buckets = this.buckets.values.slice(1);
    if ((await client.query(`select from ${name} limit 1`)).rowCount) {
      const { rows } = await client.query<{ bucket: string; entries: string }>(
        `delete from ${name} where bucket = any($1) returning bucket, entries`,
        [buckets],
      );
      for (const { bucket, entries } of rows) {
        const kept = this.touch(bucket);
        for (const entry of splitEntries(entries)) if (!retracted.has(idOfEntry(entry))) kept.push(entry);
      }
    }
    function* rows() {
      for (const [at, bucket] of buckets.entries())
        yield [bucket, version, touched[at + 1].join(''), ...summarize(touched[at + 1])];
    }
    await copyRows(client, name, ['bucket', 'version', 'entries', ...this.summaryColumns], rows());
  }
}

function summarizeSquare(packed: string[]): number[] {
  const entries = packed.map(unpackEntry);
  const shown = entries.filter(({ trust }) => trust >= LEAST_SHOWN_TRUST);
  // Summed in whole millionths, so that the mean does not depend on the order.
  const mean = (axis: 'lon' | 'lat') =>
    sumOf(shown, (entry) => Math.round(entry[axis] * 1e6)) / 1e6 / (shown.length || 1);
  const { west, south, east, north } = boundsOf(entries);
  return [shown.length, mean('lon'), mean('lat'), west, south, east, north];
}

/** Keeps the streets that address search reads, and the squares that the map reads, in step with `mdm_address`. */
export function addressIndex(): MartIndex {
  const streets = new BucketTable('address_street');
  const squares = new BucketTable('address_square', SQUARE_SUMMARY, summarizeSquare);
  const retracted = new Set<string>();
  function bucketsOf(row: MartRow): string[][] {
    const square = squareBucketOf(row);
    const street = streets.touch(streetBucketOf(row));
    return square ? [street, squares.touch(square)] : [street];
  }
  return {
    tables: [streets.name, squares.name],
    async retract(client, ids) {
      const text = `select ${BUCKET_COLUMNS.join()} from mdm_address where master_address_id = any($1)`;
      for (const row of (await client.query<MartRow>(text, [ids])).rows) bucketsOf(row);
      for (const id of ids) retracted.add(id);
    },
    add(row) {
      const entry = packEntry(row);
      for (const bucket of bucketsOf(row)) bucket.push(entry);
    },
    async write(client, version) {
      for (const table of [streets, squares]) await table.write(client, version, retracted);
    },
  };
}
