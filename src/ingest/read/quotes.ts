import { LIMITS } from '../limits.js';
import { countOf } from './text.js';

export interface Grid {
  delimiter: string;
  /** Cells in a row. */
  width: number;
}

/** Each doubtful quote has its line read again. Past this many characters, the rest of the line is one cell. */
const MOST_EFFORT = 4 * LIMITS.lineLength;

/**
 * Makes well-formed CSV of whole lines that may hold stray quotes, as FEC files do; a parser would take everything up
 * to the next quote for one cell, and lose the rows between. `rest` is a last record whose quoted cell is still open.
 */
export function mendQuotes(text: string, grid: Grid, isLast: boolean): { mended: string; rest: string } {
  const edits: { from: number; to: number; cell: string }[] = [];
  let end = text.length;
  let lineEnd = -1;
  let recordStart = 0;
  let effort = 0;
  for (let open = text.indexOf('"'); open >= 0;) {
    if (open > lineEnd) {
      recordStart = text.lastIndexOf('\n', open) + 1;
      lineEnd = text.indexOf('\n', open);
      effort = 0;
    }
    let from = open;
    while (text[from - 1] === ' ') from--;
    let to = open + 1;
    if (from === recordStart || text[from - 1] === grid.delimiter) {
      const close = closingQuote(text, open);
      if (close < 0 && !isLast && text.length - open < LIMITS.lineLength) {
        end = recordStart;
        break;
      }
      to = close < 0 ? -1 : cellEnd(text, close, grid);
      const isDoubtful = to < 0 || close > lineEnd || (grid.delimiter === '|' && text.lastIndexOf('|', close) > open);
      if (isDoubtful) effort += lineEnd - recordStart;
      if (effort > MOST_EFFORT || to < 0 || (isDoubtful && swallowsCells(text, open, close, lineEnd, grid))) {
        const stray =
          effort > MOST_EFFORT
            ? { to: lineEnd, value: text.slice(open, lineEnd) }
            : strayCell(text, open, lineEnd, grid);
        to = stray.to;
        edits.push({ from, to, cell: `"${stray.value.replaceAll('"', '""')}"` });
      } else if (from < open || to > close + 1) edits.push({ from, to, cell: text.slice(open, close + 1) });
      if (to > lineEnd) lineEnd = text.indexOf('\n', to);
    }
    open = text.indexOf('"', to);
  }

  let mended = '';
  let copied = 0;
  for (const edit of edits.filter(({ from }) => from < end)) {
    mended += text.slice(copied, edit.from) + edit.cell;
    copied = edit.to;
  }
  return { mended: mended + text.slice(copied, end), rest: text.slice(end) };
}

export function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/** Where the cell ends if this quote closes it, else -1. */
function cellEnd(text: string, quote: number, { delimiter }: Grid): number {
  let at = quote + 1;
  while (text[at] === ' ') at++;
  return text[at] === delimiter || text[at] === '\n' ? at : -1;
}

/** Whether the line at this place has a row's cells when its quotes are taken for plain text. */
function isWholeRow(text: string, at: number, { delimiter, width }: Grid): boolean {
  return countOf(text.slice(text.lastIndexOf('\n', at) + 1, text.indexOf('\n', at)), delimiter) === width - 1;
}

/** Two stray quotes can look like a pair. */
function swallowsCells(text: string, open: number, close: number, lineEnd: number, grid: Grid): boolean {
  return grid.width > 1 && isWholeRow(text, open, grid) && (close < lineEnd || isWholeRow(text, close, grid));
}

/** Reads `"JACK" SMITH` as typed, and `"SMITH, JOHN "JACK""` as a quoted cell whose own quotes were not doubled. */
function strayCell(text: string, open: number, lineEnd: number, grid: Grid): { to: number; value: string } {
  const line = text.slice(open, lineEnd + 1);
  if (!isWholeRow(text, open, grid)) {
    for (let quote = line.indexOf('"', 1); quote >= 0; quote = line.indexOf('"', quote + 1)) {
      const end = cellEnd(line, quote, grid);
      if (end >= 0) return { to: open + end, value: line.slice(1, quote).replaceAll('\\"', '"') };
    }
  }
  const length = line.includes(grid.delimiter) ? line.indexOf(grid.delimiter) : line.length - 1;
  return { to: open + length, value: line.slice(0, length) };
}
