import type { SourceProfile } from '../kinds/kind.js';
import { buildTable, type Column, type Table } from '../linkage/table.js';
import { DATE_FIELDS, withYearFirst, type DateOrder } from './dates.js';
import { Fingerprint, FingerprintMap } from './fingerprints.js';
import { mapColumns } from './mapping/columns.js';
import { settingsOf, type SourceRow } from './source.js';

export type { SourceRow };

export function profileOf(source: SourceRow): SourceProfile {
  const { kind, trust, country, oneRowPerEntity, matchTarget, nameOrder, hasSharedKeys, addressRole } =
    settingsOf(source);
  const { name } = source;
  return { name, kind, trust, country, oneRowPerEntity, matchTarget, nameOrder, hasSharedKeys, addressRole };
}

/** The one mapping from a source's rows, stored or fresh, to fields. Each row has a cell for each column. */
export function fieldsOf(source: SourceRow, header: readonly string[], rows: readonly (readonly string[])[]): Table {
  const collector = new FieldCollector(source, header);
  collector.add(rows);
  return collector.table();
}

export const cellsAt = (row: readonly string[], places: readonly number[]): string =>
  places.length === 1 ? row[places[0]] : places.map((at) => row[at]).join(' ');

const PRINTS = Array.from({ length: 64 }, () => new Fingerprint());

/** Builds a dictionary-coded column from the cells at some places of each row. */
class ColumnCollector {
  private codes = new Uint32Array();
  private readonly values = [''];
  private readonly known = new FingerprintMap();

  constructor(
    private readonly places: number[],
    private readonly dateOrder?: DateOrder,
  ) {}

  add(rows: readonly (readonly string[])[], start: number): void {
    if (this.codes.length < start + rows.length) {
      const grown = new Uint32Array(2 * start + rows.length);
      grown.set(this.codes);
      this.codes = grown;
    }
    const { codes, places } = this;
    for (let from = 0; from < rows.length; from += PRINTS.length) {
      const count = Math.min(PRINTS.length, rows.length - from);
      for (let at = 0; at < count; at++) PRINTS[at].reset().add(cellsAt(rows[from + at], places));
      this.known.prefetch(PRINTS, count);
      for (let at = 0; at < count; at++)
        codes[start + from + at] = this.codeOf(cellsAt(rows[from + at], places), PRINTS[at]);
    }
  }

  column(size: number): Column {
    return { codes: this.codes.slice(0, size), values: this.values };
  }

  /** Each spelling is tidied once, and then leads straight to the code of its tidy form. */
  private codeOf(cell: string, print: Fingerprint): number {
    if (cell === '') return 0;
    const known = this.known.get(print);
    if (known !== 0) return known - 1;
    const tidy = withYearFirst(tidyCell(cell), this.dateOrder);
    const code = tidy === cell ? this.values.push(cell) - 1 : this.codeOf(tidy, new Fingerprint().add(tidy));
    this.known.set(print, code + 1);
    return code;
  }
}

/** `fieldsOf` for rows that come a few at a time, and need not all be held. */
export class FieldCollector {
  private size = 0;
  private readonly constants: [string, unknown][];
  private readonly collectors: [string, ColumnCollector][];

  constructor(source: SourceRow, header: readonly string[]) {
    const settings = settingsOf(source);
    this.constants = Object.entries(settings.constants);
    this.collectors = [...mapColumns(header, settings)].map(([field, places]) => [
      field,
      new ColumnCollector(places, DATE_FIELDS.includes(field) ? settings.dateOrder : undefined),
    ]);
  }

  add(rows: readonly (readonly string[])[]): void {
    for (const [, collector] of this.collectors) collector.add(rows, this.size);
    this.size += rows.length;
  }

  table(): Table {
    const columns = Object.fromEntries(
      this.collectors.map(([field, collector]) => [field, collector.column(this.size)]),
    );
    for (const [field, value] of this.constants) {
      columns[field] = { codes: new Uint32Array(this.size).fill(1), values: ['', String(value)] };
    }
    return buildTable(this.size, columns);
  }
}

const UNTIDY = /[^ -~]|^[ =]| $| {2}|\.0+$/;

/** Undoes what saving did to a cell: padding, invisible characters, split accents, `="0123"`, and `12.0` for 12. */
export function tidyCell(cell: string): string {
  if (!UNTIDY.test(cell)) return cell;
  return cell
    .normalize('NFC')
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\p{Cc}\[[\d;]*m|[\u200B\u00AD\uFEFF]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/^="([^"]*)"$/, '$1')
    .replace(/^(\d+)\.0+$/, '$1');
}
