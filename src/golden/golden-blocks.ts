import type { Kind, MartRow } from '../kinds/kind.js';
import { selectMentions, type Mentions } from '../linkage/mentions.js';
import { gather, gathered, sequence } from '../linkage/shared-arrays.js';
import type { Table } from '../linkage/table.js';
import { GoldenRecords, type GoldenOptions } from './golden-records.js';

// An entity's records lie scattered over every column. Copied together first, a block at a time, they stay in the cache.
const BLOCK_ENTITIES = 2048;

export interface Entities {
  ids: readonly string[];
  membersOf(entity: number): Uint32Array;
}

export interface Built {
  entity: number;
  row: MartRow;
  /** A block of the mentions, and the entity's rows in it whose address is not withheld. */
  mentions: Mentions;
  placed: Uint32Array;
}

/** The mart rows of the wanted entities, in that order. */
export function* goldenRows(
  kind: Kind,
  all: Mentions,
  options: GoldenOptions,
  { ids, membersOf }: Entities,
  wanted: readonly number[],
): Generator<Built> {
  for (let from = 0; from < wanted.length; from += BLOCK_ENTITIES) {
    const entities = wanted.slice(from, from + BLOCK_ENTITIES);
    const origins: number[] = [];
    const ends = entities.map((entity) => {
      for (const row of membersOf(entity)) origins.push(row);
      return origins.length;
    });
    const mentions = blockOf(all, new Uint32Array(origins));
    const local = optionsWithin(options, origins);
    const golden = new GoldenRecords(kind, mentions, local);
    const rows = sequence(origins.length);
    for (let at = 0; at < entities.length; at++) {
      const members = rows.subarray(at === 0 ? 0 : ends[at - 1], ends[at]);
      const placed = local.addressWithheld ? members.filter((row) => !local.addressWithheld?.[row]) : members;
      yield { entity: entities[at], row: golden.build(ids[entities[at]], members), mentions, placed };
    }
  }
}

/** Unlike `selectRows`, it keeps the dictionaries as they are, so its cost does not grow with them. */
function blockOf(all: Mentions, rows: Uint32Array): Mentions {
  const columns: Table['columns'] = {};
  for (const [name, column] of Object.entries(all.table.columns)) {
    if (column) columns[name] = { codes: gathered(column.codes, rows), values: column.values };
  }
  return selectMentions(all, rows, { size: rows.length, columns });
}

function optionsWithin(
  { rankedSources, pins, verified, addressWithheld }: GoldenOptions,
  rows: number[],
): GoldenOptions {
  const places = new Map(pins.length + verified.length > 0 ? rows.map((row, at) => [row, at]) : []);
  const within = <T extends { row: number }>(notes: readonly T[]) =>
    notes.filter(({ row }) => places.has(row)).map((note) => ({ ...note, row: places.get(note.row) as number }));
  return {
    rankedSources,
    pins: within(pins),
    verified: within(verified),
    addressWithheld: addressWithheld && gather(addressWithheld, rows, new Uint8Array(rows.length)),
  };
}
