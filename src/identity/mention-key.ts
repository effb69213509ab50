import type { Mentions } from '../linkage/mentions.js';
import { NumberMap } from './number-map.js';

const PARTS = 256;

/** One number for a mention: its bronze record, and which of the record's mentions it is. */
export const mentionKey = (record: number, part: number): number => record * PARTS + part;
export const recordOfKey = (key: number): number => Math.floor(key / PARTS);
export const partOfKey = (key: number): number => key % PARTS;

export const mentionKeySql = (record: string, part: string): string => `${record}::bigint * ${PARTS} + ${part}`;

export const keyAt = (mentions: Mentions, row: number): number => mentionKey(mentions.record[row], mentions.part[row]);

export function rowsByKey(mentions: Mentions): NumberMap {
  const rows = new NumberMap(mentions.table.size);
  for (let row = 0; row < mentions.table.size; row++) rows.set(keyAt(mentions, row), row);
  return rows;
}

export type RecordIds = readonly number[] | Uint32Array;

/** An array parameter. The driver would quote each number by itself, which is slow for a million. */
export const sqlNumbers = (numbers: { join(separator: string): string }): string => `{${numbers.join(',')}}`;

/** Parameters for `unnest($1::int[], $2::smallint[])`. */
export const recordsAndParts = (keys: readonly number[]): [string, string] => [
  sqlNumbers(keys.map(recordOfKey)),
  sqlNumbers(keys.map(partOfKey)),
];
