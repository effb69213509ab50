import { NumberMap } from '../../identity/number-map.js';
import { selectMentions, type Mentions } from '../../linkage/mentions.js';
import { concatPacked, packMentions, type PackedMentions } from '../../linkage/packed.js';
import { concatIntegers } from '../../linkage/shared-arrays.js';
import { columnOf } from '../../linkage/table.js';
import type { Layout } from './census.js';

/** Mentions on their way from one share to another, with their numbers among all of the kind's. */
export interface Packet {
  numbers: Uint32Array;
  mentions: PackedMentions;
}

/** @param first The number of the first of `mentions`. */
export const packetOf = (mentions: Mentions, first: number, rows: Uint32Array): Packet => ({
  numbers: rows.map((row) => first + row),
  mentions: packMentions(selectMentions(mentions, rows)),
});

/** The mentions have every column of their kind, filled or not, since what is compared depends on which there are. */
export function joinPacked(pieces: readonly PackedMentions[], layout: Layout): Mentions {
  const mentions = concatPacked(pieces);
  const { table } = mentions;
  for (const name of layout.columns) if (!(name in table.columns)) table.columns[name] = columnOf(table, name);
  return mentions;
}

export interface Received {
  mentions: Mentions;
  /** By row. */
  numbers: Uint32Array;
  /** The row that has a number, or -1. */
  rowOf: (number: number) => number;
}

export function joinPackets(packets: readonly Packet[], layout: Layout): Received {
  const numbers = concatIntegers(packets.map((packet) => packet.numbers));
  const rows = NumberMap.of(numbers.map((number) => number + 1));
  const mentions = joinPacked(
    packets.map((packet) => packet.mentions),
    layout,
  );
  return { mentions, numbers, rowOf: (number) => rows.get(number + 1) };
}
