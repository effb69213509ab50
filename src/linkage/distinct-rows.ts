import { mix32 } from '../normalize/hash.js';
import { buildColumn, type Column } from './table.js';

/** The combinations of values that rows have: row `r` has the one numbered `codes[r]`, as `firstRows[codes[r]]` does. */
export interface DistinctRows {
  codes: Uint32Array;
  firstRows: number[];
}

export function distinctRows(size: number, columns: readonly (ArrayLike<number> | undefined)[]): DistinctRows {
  const given = columns.filter((codes) => codes !== undefined);
  const codes = new Uint32Array(size);
  const firstRows: number[] = [];
  if (given.length === 0) return { codes, firstRows: size > 0 ? [0] : [] };
  const mask = 2 ** Math.ceil(Math.log2(size * 1.5 + 1)) - 1;
  const slots = new Uint32Array(mask + 1);
  for (let row = 0; row < size; row++) {
    let hash = 0;
    for (let at = 0; at < given.length; at++) hash = Math.imul(hash + given[at][row], 0x9e3779b1) ^ (hash >>> 15);
    for (let slot = mix32(hash) & mask; ; slot = (slot + 1) & mask) {
      const code = (slots[slot] ||= firstRows.push(row)) - 1;
      const first = firstRows[code];
      let at = 0;
      while (at < given.length && given[at][row] === given[at][first]) at++;
      if (at < given.length) continue;
      codes[row] = code;
      break;
    }
  }
  return { codes, firstRows };
}

/** A column for all the rows, from one that has a row for each combination. */
export function spreadColumn({ codes }: Pick<DistinctRows, 'codes'>, column: Column): Column {
  const spread = new Uint32Array(codes.length);
  if (column.values.length > 1) for (let row = 0; row < codes.length; row++) spread[row] = column.codes[codes[row]];
  return { codes: spread, values: column.values };
}

/** A column whose value is worked out once for each combination, from its first row. */
export const combineColumns = (distinct: DistinctRows, valueOf: (row: number) => string): Column =>
  spreadColumn(
    distinct,
    buildColumn(distinct.firstRows.length, (code) => valueOf(distinct.firstRows[code])),
  );
