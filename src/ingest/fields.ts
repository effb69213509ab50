import type { SourceProfile } from '../kinds/kind.js';
import { buildTable, Dictionary, mapColumn, type Column, type Table } from '../linkage/table.js';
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

/** `fieldsOf` for rows that come a few at a time, and need not all be held. */
export class FieldCollector {
  size = 0;
  private readonly constants: [string, unknown][];
  private readonly columns: { field: string; places: number[]; dictionary: Dictionary; codes: Uint32Array }[];

  constructor(source: SourceRow, header: readonly string[]) {
    const settings = settingsOf(source);
    this.constants = Object.entries(settings.constants);
    this.columns = [...mapColumns(header, settings)].map(([field, places]) => {
      return { field, places, dictionary: new Dictionary(), codes: new Uint32Array() };
    });
  }

  add(rows: readonly (readonly string[])[]): void {
    const start = this.size;
    this.size += rows.length;
    for (const column of this.columns) {
      if (column.codes.length < this.size) {
        const grown = new Uint32Array(start + this.size);
        grown.set(column.codes);
        column.codes = grown;
      }
      const { places, dictionary, codes } = column;
      for (let at = 0; at < rows.length; at++) codes[start + at] = dictionary.code(cellsAt(rows[at], places));
    }
  }

  table(): Table {
    const columns: Record<string, Column> = {};
    for (const { field, dictionary, codes } of this.columns) {
      const column = { codes: codes.slice(0, this.size), values: dictionary.values };
      columns[field] = column.values.some((value) => UNTIDY.test(value)) ? mapColumn(column, tidyCell) : column;
    }
    for (const [field, value] of this.constants) {
      columns[field] = { codes: new Uint32Array(this.size).fill(1), values: ['', String(value)] };
    }
    return buildTable(this.size, columns);
  }
}

const UNTIDY = /[^ -~]|^[ =]| $|  |\.0+$/;

/** Undoes what saving did to a cell: padding, invisible characters, split accents, `="0123"`, and `12.0` for 12. */
export function tidyCell(cell: string): string {
  if (!UNTIDY.test(cell)) return cell;
  return cell
    .normalize('NFC')
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\p{Cc}\[[\d;]*m|[\u200B\u00AD\uFEFF]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^(\d+)\.0+$/, '$1');
}
