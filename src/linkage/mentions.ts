import { gather, gathered } from './shared-arrays.js';
import { concatTables, selectRows, valueAt, type Table } from './table.js';

/** Below this trust a record attaches to an entity but never leads one. */
export const LOW_TRUST = 0.7;

/** What resolution needs to know of a source. */
export interface MentionSource {
  name: string;
  trust: number;
  country: string;
  oneRowPerEntity: boolean;
  /** Matched against, but its unmatched rows are not served. */
  matchTarget: boolean;
  /** Some of its rows share a key. */
  hasSharedKeys: boolean;
}

/**
 * Conformed records of one kind. A source row can hold several (a couple, two addresses); `part` numbers them.
 * Besides the kind's own columns, `table` can have:
 * - `compare:NAME`, more evidence, with learned weights;
 * - `link:NAME`, an enforced link: equal values mean one entity;
 * - `shared_key`, equal for the rows of a source that share a key: one entity unless their names conflict;
 * - `suppress`, filled where the source marks the row as confidential.
 */
export interface Mentions {
  table: Table;
  sources: MentionSource[];
  /** Index into `sources`. */
  source: Uint16Array;
  /** `source_pk`. With the source's name and the part, it identifies a mention whatever the row order. */
  keys: string[];
  part: Uint8Array;
  /** The bronze record's id; without a database, the row's number. */
  record: Uint32Array;
  /** The source's trust in hundredths, lowered by the row's own confidence. */
  trust: Uint8Array;
}

export const trustAt = (mentions: Mentions, row: number): number => mentions.trust[row] / 100;

/** @param table Those rows of the mentions' table, where the caller has a quicker way to them. */
export function selectMentions(
  mentions: Mentions,
  rows: ArrayLike<number>,
  table = selectRows(mentions.table, rows),
): Mentions {
  const keys = new Array<string>(rows.length);
  for (let at = 0; at < rows.length; at++) keys[at] = mentions.keys[rows[at]];
  return {
    table,
    sources: mentions.sources,
    source: gather(mentions.source, rows, new Uint16Array(rows.length)),
    keys,
    part: gather(mentions.part, rows, new Uint8Array(rows.length)),
    record: gathered(mentions.record, rows),
    trust: gather(mentions.trust, rows, new Uint8Array(rows.length)),
  };
}

export function concatMentions(pieces: readonly Mentions[]): Mentions {
  if (pieces.length === 1) return pieces[0];
  const table = concatTables(pieces.map((piece) => piece.table));
  const byName = new Map(pieces.flatMap((piece) => piece.sources).map((source) => [source.name, source]));
  const names = [...byName.keys()].sort();
  const whole: Mentions = {
    table,
    sources: names.map((name) => byName.get(name) as MentionSource),
    source: new Uint16Array(table.size),
    keys: ([] as string[]).concat(...pieces.map((piece) => piece.keys)),
    part: new Uint8Array(table.size),
    record: new Uint32Array(table.size),
    trust: new Uint8Array(table.size),
  };
  let start = 0;
  for (const piece of pieces) {
    const renumbered = piece.sources.map((source) => names.indexOf(source.name));
    if (renumbered.length === 1) whole.source.fill(renumbered[0], start, start + piece.table.size);
    else
      whole.source.set(
        piece.source.map((source) => renumbered[source]),
        start,
      );
    whole.part.set(piece.part, start);
    whole.record.set(piece.record, start);
    whole.trust.set(piece.trust, start);
    start += piece.table.size;
  }
  return whole;
}

/** All that a mention says, as one text that does not depend on the rows around it. */
export function contentAt({ table }: Mentions, row: number): string {
  let content = '';
  for (const name of Object.keys(table.columns).sort()) {
    const value = valueAt(table, name, row);
    if (value) content += `${name}=${value}\t`;
  }
  return content;
}

/** An order of mentions that does not depend on where their rows stand, but for rows that are equal in everything. */
export function compareMentions(mentions: Mentions, a: number, b: number): number {
  const { sources, source, keys, part } = mentions;
  if (source[a] !== source[b]) return sources[source[a]].name < sources[source[b]].name ? -1 : 1;
  if (keys[a] !== keys[b]) return keys[a] < keys[b] ? -1 : 1;
  if (part[a] !== part[b] || a === b) return part[a] - part[b];
  const [first, second] = [contentAt(mentions, a), contentAt(mentions, b)];
  return first === second ? mentions.record[a] - mentions.record[b] : first < second ? -1 : 1;
}
