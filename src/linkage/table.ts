import { Dictionary } from '../normalize/dictionary.js';
import { sumOf } from '../normalize/sum.js';
import { sharedIntegers } from './shared-arrays.js';

export { Dictionary };

/** A dictionary-coded column: each distinct text is held once, and code 0 is the missing value, ''. */
export interface Column {
  codes: Uint32Array;
  values: string[];
}

/** Rows held column by column. A column that no row fills is left out. */
export interface Table {
  size: number;
  columns: Partial<Record<string, Column>>;
}

export function buildColumn(size: number, valueOf: (row: number) => string): Column {
  const dictionary = new Dictionary();
  const values = new Array<string>(size);
  for (let row = 0; row < size; row++) values[row] = valueOf(row);
  const codes = dictionary.codeAll(size, (row) => values[row]);
  return { codes, values: dictionary.values };
}

/** Takes the columns of all the groups. Where filled ones share a name, the last holds. */
export function buildTable(size: number, ...groups: Table['columns'][]): Table {
  const filled: Table['columns'] = {};
  for (const columns of groups) {
    for (const name in columns) if ((columns[name]?.values.length ?? 0) > 1) filled[name] = columns[name];
  }
  return { size, columns: filled };
}

export function tableOf(rows: readonly Partial<Record<string, string>>[]): Table {
  const names = new Set(rows.flatMap((row) => Object.keys(row)));
  const columns = [...names].map((name) => [name, buildColumn(rows.length, (row) => rows[row][name] ?? '')] as const);
  return buildTable(rows.length, Object.fromEntries(columns));
}

export function columnOf(table: Table, name: string): Column {
  return table.columns[name] ?? { codes: new Uint32Array(table.size), values: [''] };
}

export function valueAt(table: Table, name: string, row: number): string {
  const column = table.columns[name];
  return column ? column.values[column.codes[row]] : '';
}

/** Applies `convert` once to each distinct value. The missing value stays missing. */
export function mapColumn(column: Column, convert: (value: string, code: number) => string): Column {
  const values = column.values.map((value, code) => value && convert(value, code));
  if (values.every((value, code) => value === column.values[code])) return { codes: column.codes.slice(), values };
  const dictionary = new Dictionary();
  const recoded = dictionary.codeAll(values.length, (code) => values[code]);
  return { codes: recode(column.codes, recoded, new Uint32Array(column.codes.length)), values: dictionary.values };
}

/** All 0 between uses. Dealing takes a few rows of a column many times, and must not pay for all its values each time. */
let newCodes = new Uint32Array(0);

/** The given rows of a column, with only the values that they use. Places in `blanks` are left without a value. */
export function selectColumn(column: Column, rows: ArrayLike<number>, blanks: readonly number[] = []): Column {
  const codes = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) codes[at] = column.codes[rows[at]];
  for (const at of blanks) codes[at] = 0;
  if (newCodes.length < column.values.length) newCodes = new Uint32Array(column.values.length);
  const used = [0];
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at];
    if (code !== 0) codes[at] = newCodes[code] ||= used.push(code) - 1;
  }
  for (const code of used) newCodes[code] = 0;
  return { codes, values: used.map((code) => column.values[code]) };
}

export function selectRows(table: Table, rows: ArrayLike<number>): Table {
  const columns = Object.keys(table.columns).map((name) => [name, selectColumn(columnOf(table, name), rows)] as const);
  return buildTable(rows.length, Object.fromEntries(columns));
}

/** A column whose values are known by their hashes, and are fetched only when needed. */
export interface HashedColumn {
  codes: ArrayLike<number>;
  hashes: Int32Array;
  valueOf: (code: number) => string;
}

/** Some rows of a column, which may have no values. */
export interface Stretch {
  size: number;
  column: Column | HashedColumn | undefined;
}

export const columnNames = (tables: readonly { columns: object }[]): string[] => [
  ...new Set(tables.flatMap((table) => Object.keys(table.columns))),
];

export function concatTables(tables: readonly Table[]): Table {
  const columns: Table['columns'] = {};
  for (const name of columnNames(tables)) {
    columns[name] = concatColumns(tables.map((table) => ({ size: table.size, column: table.columns[name] })));
  }
  return { size: sumOf(tables, (table) => table.size), columns };
}

export function concatColumns(stretches: readonly Stretch[]): Column {
  const dictionary = new Dictionary();
  const codes = sharedIntegers(sumOf(stretches, ({ size }) => size));
  let start = 0;
  for (const { size, column } of stretches) {
    if (column) {
      const recoded =
        'hashes' in column
          ? dictionary.codeHashed(column.hashes, column.valueOf)
          : dictionary.codeAll(column.values.length, (code) => column.values[code]);
      recode(column.codes, recoded, codes.subarray(start, start + size));
    }
    start += size;
  }
  return { codes, values: dictionary.values };
}

function recode(codes: ArrayLike<number>, recoded: Uint32Array, into: Uint32Array): Uint32Array {
  for (let row = 0; row < into.length; row++) into[row] = recoded[codes[row]];
  return into;
}
