import { gather, scatter, sequence, sharedIntegers } from './shared-arrays.js';

export interface SortColumn {
  codes: Uint32Array;
  /** One more than its highest code. */
  distinct: number;
}

export interface RowOrder {
  /** The mention that each row is. */
  order: Uint32Array;
  /** The row that each mention is. */
  rowOf: Uint32Array;
  /** Numbers from 1 the runs of rows that are equal in all the columns. Each run counts as one entity. */
  entities: Uint32Array;
}

export function sortRows(size: number, columns: SortColumn[]): RowOrder {
  const [sortedCodes, entities] = [new Uint32Array(size), sharedIntegers(size)];
  let [order, spare] = [sequence(size), sharedIntegers(size)];
  for (const { codes, distinct } of columns.toReversed()) {
    dealByCode(order, gather(codes, order, sortedCodes), distinct, spare);
    [order, spare] = [spare, order];
  }
  for (const { codes } of columns) markChanges(gather(codes, order, sortedCodes), entities);
  if (columns.length === 0) entities.fill(1);
  for (let row = 1; row < size; row++) entities[row] += entities[row - 1];
  return { order, rowOf: scatter(sequence(size), order), entities };
}

function dealByCode(order: Uint32Array, codes: Uint32Array, distinct: number, into: Uint32Array): void {
  const next = new Uint32Array(distinct + 1);
  for (let at = 0; at < codes.length; at++) next[codes[at] + 1]++;
  for (let code = 0; code < distinct; code++) next[code + 1] += next[code];
  for (let at = 0; at < codes.length; at++) into[next[codes[at]]++] = order[at];
}

function markChanges(codes: Uint32Array, marks: Uint32Array): void {
  for (let row = 0; row < codes.length; row++) marks[row] |= +(row === 0 || codes[row] !== codes[row - 1]);
}
