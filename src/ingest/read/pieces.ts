import type { PresetName } from '../config.js';
import { placesIn } from '../mapping/columns.js';
import { footerFault, startsFooter } from './asides.js';
import { Cells } from './cells.js';
import { cellsOfJson } from './json-lines.js';
import { countOf } from './text.js';

/** How a file's text is laid out. */
export interface Layout {
  file: string;
  header: string[];
  /** None in JSON Lines. */
  delimiter?: string;
  /** The header's line as typed: files that were joined end to end repeat it. */
  headerRow?: string[];
  /** The preset that a file with no header was recognized as. */
  preset?: PresetName;
  /** The line of the last row under the header that describes the columns. */
  legendEnd?: number;
  /** Its keys are written as `12.0` or `="12"`, and are read as `12`. */
  hasRespelledKeys?: boolean;
}

/** Whole records of a file's text. It is plain data, and `parsePiece` needs nothing else, so any thread can take it. */
export interface Piece {
  layout: Layout;
  text: string;
  firstLine: number;
}

export interface Reject {
  file: string;
  line: number;
  reason: string;
  text: string;
}

/** Rows with as many cells as the header, and the line on which each starts. */
export interface Rows {
  rows: string[][];
  lines: number[];
  rejects: Reject[];
  /** Lines of rows that ended early, and were filled up with blanks. */
  shortLines: number[];
}

const CODE_FENCE = /^```\w*$/;

export const isBlank = (cell: string): boolean => cell.trim() === '';

export function parsePiece(piece: Piece): Rows {
  const parsed: Rows = { rows: [], lines: [], rejects: [], shortLines: [] };
  if (piece.layout.delimiter === undefined) parseJsonLines(piece, parsed);
  else parseDelimited(piece, piece.layout.delimiter, parsed);
  return parsed;
}

function parseDelimited({ layout, text, firstLine }: Piece, delimiter: string, parsed: Rows): void {
  const { file, header, headerRow, legendEnd = 0 } = layout;
  const rows = new Cells(text, delimiter).rows();
  const hasBreaksInCells = rows.length !== countOf(text, '\n');
  let nextLine = firstLine;
  for (const row of rows) {
    const line = nextLine++;
    if (hasBreaksInCells) for (const cell of row) nextLine += countOf(cell, '\n');
    if (row.every(isBlank)) continue;
    if (headerRow && row[0].endsWith(headerRow[0]) && isHeaderAgain(row, headerRow)) continue;
    const reason = faultOf(row, header.length) ?? (line <= legendEnd ? 'It describes the columns' : undefined);
    if (reason) {
      if (!CODE_FENCE.test(row[0])) parsed.rejects.push({ file, line, reason, text: textOfRow(row, delimiter) });
      continue;
    }
    if (row.length < header.length) parsed.shortLines.push(line);
    while (row.length < header.length) row.push('');
    if (row.length > header.length) row.length = header.length;
    parsed.rows.push(row);
    parsed.lines.push(line);
  }
}

/** The cells of a piece in which every row is as wide as the header, and none could be anything but data. */
export function regularCells({ layout, text, firstLine }: Piece): Cells | undefined {
  const { header, headerRow, delimiter, legendEnd = 0 } = layout;
  if (delimiter === undefined || firstLine <= legendEnd) return undefined;
  const cells = new Cells(text, delimiter);
  const isRegular = (end: number, row: number) => {
    if (end !== (row + 1) * header.length) return false;
    let first = '';
    for (let at = end - header.length; first === '' && at < end; at++) first = cells.cell(at);
    return !startsFooter(first) && !(headerRow && first.endsWith(headerRow[0]));
  };
  return cells.rowEnds.every(isRegular) ? cells : undefined;
}

function faultOf(row: string[], width: number): string | undefined {
  if (row.length <= width / 2 || (row.length > width && !row.slice(width).every(isBlank))) {
    return `It has ${row.length} ${row.length === 1 ? 'cell' : 'cells'}, and the header has ${width}`;
  }
  return footerFault(row);
}

export const textOfRow = (row: readonly string[], delimiter: string): string =>
  row
    .map((cell) => (cell.includes(delimiter) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .join(delimiter);

const isHeaderAgain = (row: string[], headerRow: string[]): boolean =>
  row.length === headerRow.length && row.every((cell, at) => cell.replace('\uFEFF', '') === headerRow[at]);

function parseJsonLines({ layout: { file, header }, text, firstLine }: Piece, parsed: Rows): void {
  text.split('\n').forEach((json, at) => {
    if (isBlank(json) || CODE_FENCE.test(json)) return;
    const line = firstLine + at;
    const cells = cellsOfJson(json);
    if (!cells) return void parsed.rejects.push({ file, line, reason: 'It is not a JSON object', text: json });
    parsed.rows.push(header.map((column) => cells.get(column) ?? ''));
    parsed.lines.push(line);
  });
}

export const hasHeader = ({ header: own }: Layout, header: readonly string[]): boolean =>
  own.length === header.length && own.every((name, at) => name === header[at]);

/** Rearranges a file's rows under the header of a load that has other files too. */
export function underHeader(header: readonly string[], layout: Layout, rows: string[][]): string[][] {
  if (hasHeader(layout, header)) return rows;
  const places = placesIn(layout.header, header);
  return rows.map((row) => places.map((at) => row[at] ?? ''));
}
