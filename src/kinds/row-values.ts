import { combineColumns, distinctRows } from '../linkage/distinct-rows.js';
import { buildColumn, mapColumn, selectColumn, type Column, type Table } from '../linkage/table.js';
import { parseIdentifier } from '../normalize/identifiers.js';
import { isPlaceholder } from '../normalize/placeholders.js';

export const unlessPlaceholder = (text: string): string => (isPlaceholder(text) ? '' : text);

/** Some of a batch's rows, as the mentions of one kind see them. */
export class RowValues {
  private readonly notOwned: number[] = [];

  /** @param owns Whether a row's values are about the mention at this place, and not about another of the row's. */
  constructor(
    private readonly rows: Uint32Array,
    owns?: (at: number) => boolean,
  ) {
    for (let at = 0; owns && at < rows.length; at++) if (!owns(at)) this.notOwned.push(at);
  }

  /** A column of the batch, with `convert` applied once to each distinct value. */
  of(table: Table, name: string, convert?: (text: string) => string): Column | undefined {
    const whole = table.columns[name];
    const selected = whole && selectColumn(whole, this.rows, this.notOwned);
    return selected && convert ? mapColumn(selected, convert) : selected;
  }

  all(table: Table, names: readonly string[]): Table['columns'] {
    const columns: Table['columns'] = {};
    for (const name of names) columns[name] = this.of(table, name);
    return columns;
  }
}

/** Each row's value in `first`, or else in `second`. */
export function eitherColumn(first: Column | undefined, second: Column | undefined): Column | undefined {
  if (!first || !second || second.values.length === 1) return first ?? second;
  const distinct = distinctRows(first.codes.length, [first.codes, second.codes]);
  return combineColumns(distinct, (row) => first.values[first.codes[row]] || second.values[second.codes[row]]);
}

/** Puts before each identifier where it is unique: in the row's state if there is one, and else in its source. */
export function scopedIdentifiers(
  ids: Column | undefined,
  states: Column | undefined,
  source: string,
): Column | undefined {
  if (!ids) return undefined;
  return buildColumn(ids.codes.length, (at) => {
    const id = ids.codes[at] === 0 ? '' : parseIdentifier(ids.values[ids.codes[at]]);
    return id && `${states?.values[states.codes[at]] || source}:${id}`;
  });
}
