import { hashAll } from '../normalize/dictionary.js';
import { concatMentions, type Mentions } from './mentions.js';
import { columnNames, concatColumns, type Column, type HashedColumn, type Stretch, type Table } from './table.js';

/** Many texts as one, which crosses to another thread or process at the speed of a copy. */
export interface PackedTexts {
  text: string;
  /** Where each ends. */
  ends: Uint32Array;
}

export function packTexts(texts: readonly string[]): PackedTexts {
  const ends = new Uint32Array(texts.length);
  for (let at = 0, end = 0; at < texts.length; at++) ends[at] = end += texts[at].length;
  return { text: texts.join(''), ends };
}

const textAt = ({ text, ends }: PackedTexts, at: number): string => text.slice(at === 0 ? 0 : ends[at - 1], ends[at]);

export function unpackTexts(packed: PackedTexts): string[] {
  const texts = new Array<string>(packed.ends.length);
  for (let at = 0; at < texts.length; at++) texts[at] = textAt(packed, at);
  return texts;
}

interface PackedColumn {
  codes: Uint32Array | Uint16Array;
  values: PackedTexts;
  hashes: Int32Array;
}

/** Mentions on their way to be joined with others. Only the values that are new to the whole are ever unpacked. */
export interface PackedMentions extends Omit<Mentions, 'table' | 'keys'> {
  columns: Record<string, PackedColumn>;
  keys: PackedTexts;
}

export function packMentions({ table, keys, ...rest }: Mentions): PackedMentions {
  const columns: PackedMentions['columns'] = {};
  for (const [name, column] of Object.entries(table.columns)) {
    if (!column) continue;
    const values = packTexts(column.values);
    const codes = column.values.length <= 1 << 16 ? new Uint16Array(column.codes) : column.codes;
    columns[name] = { codes, values, hashes: hashAll(column.values.length, (code) => column.values[code]) };
  }
  return { ...rest, columns, keys: packTexts(keys) };
}

const hashed = ({ codes, values, hashes }: PackedColumn): HashedColumn => ({
  codes,
  hashes,
  valueOf: (code) => textAt(values, code),
});

/** @param keysOfPieces Where the keys did not travel with them. */
export function concatPacked(
  pieces: readonly PackedMentions[],
  keysOfPieces = pieces.map((piece) => unpackTexts(piece.keys)),
): Mentions {
  const columns: Table['columns'] = {};
  for (const name of columnNames(pieces)) {
    const stretches = pieces.map((piece) => ({
      size: piece.record.length,
      column: name in piece.columns ? hashed(piece.columns[name]) : undefined,
    }));
    joinWhenRead(columns, name, stretches);
  }
  const rows = pieces.map((piece, at) => ({
    ...piece,
    table: { size: piece.record.length, columns: {} },
    keys: keysOfPieces[at],
  }));
  const { sources, source, keys, part, record, trust } = concatMentions(rows);
  return { table: { size: record.length, columns }, sources, source, keys, part, record, trust };
}

/** Resolving reads only some of the columns. */
function joinWhenRead(columns: Table['columns'], name: string, stretches: Stretch[]): void {
  const set = (value: Column) => Object.defineProperty(columns, name, { value, writable: true })[name];
  Object.defineProperty(columns, name, {
    get: () => set(concatColumns(stretches)),
    set,
    enumerable: true,
    configurable: true,
  });
}
