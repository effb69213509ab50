import type { SourceProfile } from '../kinds/kind.js';
import { buildTable, mapColumn, type Column, type Table } from '../linkage/table.js';
import { Dictionary, hashAll, hashRange } from '../normalize/dictionary.js';
import { withRoom } from '../normalize/room.js';
import { DATE_FIELDS, withYearFirst, type DateOrder } from './dates.js';
import { LIMITS } from './limits.js';
import { mapColumns } from './mapping/columns.js';
import { holdsDigits, plainDigits } from './numbers.js';
import type { Cells } from './read/cells.js';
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

/** Builds a dictionary-coded column from the cells at some places of each row. */
class ColumnCollector {
  private codes = new Uint32Array();
  private readonly spellings = new Dictionary();

  constructor(
    private readonly places: number[],
    private readonly respell: (cell: string) => string,
  ) {}

  add(rows: readonly (readonly string[])[], start: number): void {
    this.addEach(rows.length, (row) => cellsAt(rows[row], this.places), start);
  }

  /** @param hashes Room for those of one column. */
  addCells(cells: Cells, width: number, start: number, hashes: Int32Array): void {
    const { text, bounds, escaped, rowEnds } = cells;
    const { places } = this;
    const [place] = places;
    if (places.length > 1 || escaped.size > 0) {
      return this.addEach(rowEnds.length, (row) => places.map((at) => cells.cell(row * width + at)).join(' '), start);
    }
    for (let row = 0, at = 2 * place; row < rowEnds.length; row++, at += 2 * width) {
      hashRange(text, bounds[at], bounds[at + 1], hashes, 2 * row);
    }
    this.addHashed(hashes, (row) => cells.cell(row * width + place), start);
  }

  /** Each spelling is tidied once. */
  column(size: number): Column {
    const column = { codes: this.codes.subarray(0, size), values: this.spellings.values };
    const tidy = (cell: string): string => {
      const tidier = this.respell(tidyCell(cell));
      return tidier === cell ? cell : tidy(tidier);
    };
    return mapColumn(column, tidy);
  }

  private addEach(count: number, valueOf: (row: number) => string, start: number): void {
    this.addHashed(hashAll(count, valueOf), valueOf, start);
  }

  private addHashed(hashes: Int32Array, valueOf: (row: number) => string, start: number): void {
    const end = start + hashes.length / 2;
    this.codes = withRoom(this.codes, end);
    this.spellings.codeHashed(hashes, valueOf, this.codes.subarray(start, end));
  }
}

function respellerOf(field: string, dateOrder: DateOrder | undefined): (cell: string) => string {
  if (DATE_FIELDS.includes(field)) return (date) => withYearFirst(date, dateOrder);
  return holdsDigits(field) ? plainDigits : (cell) => cell;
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
      new ColumnCollector(places, respellerOf(field, settings.dateOrder)),
    ]);
  }

  add(rows: readonly (readonly string[])[]): void {
    for (const [, collector] of this.collectors) collector.add(rows, this.size);
    this.size += rows.length;
  }

  /** For rows that all have a cell for each column. */
  addCells(cells: Cells): void {
    const hashes = new Int32Array(2 * cells.rowEnds.length);
    for (const [, collector] of this.collectors) collector.addCells(cells, cells.rowEnds[0], this.size, hashes);
    this.size += cells.rowEnds.length;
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

const TIDY = /^(?![= ])[!-~]*(?: [!-~]+)*$(?<!\.0+)/;

/** Undoes what saving did to a cell: padding, invisible characters, split accents, `="0123"`, and `12.0` for 12. */
export function tidyCell(cell: string): string {
  if (cell.length <= LIMITS.fieldLength && TIDY.test(cell)) return cell;
  return cell
    .normalize('NFC')
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\p{Cc}\[[\d;]*m|[\u200B\u00AD\uFEFF]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/^="([^"]*)"$/, '$1')
    .replace(/^(\d+)\.0+$/, '$1');
}
