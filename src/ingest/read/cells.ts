import { closingQuote } from './quotes.js';

const QUOTE = 0x22;

/**
 * Splits whole lines whose quotes were mended. With Papa Parse called once a piece instead, about a third of the time
 * that a large file took went to garbage collection.
 */
export function splitCells(text: string, delimiter: string): string[][] {
  const rows: string[][] = [];
  const next = (mark: string, from: number) => {
    const at = text.indexOf(mark, from);
    return at < 0 ? text.length : at;
  };
  let width = 0;
  let nextDelimiter = -1;
  for (let at = 0; at < text.length;) {
    const row = new Array<string>(width);
    let lineEnd = next('\n', at);
    for (width = 0; at <= lineEnd; width++) {
      const close = text.charCodeAt(at) === QUOTE ? closingQuote(text, at) : -1;
      if (close >= 0) {
        const cell = text.slice(at + 1, close);
        row[width] = cell.includes('"') ? cell.replaceAll('""', '"') : cell;
        if (close > lineEnd) lineEnd = next('\n', close);
        at = close + 2;
      } else {
        if (nextDelimiter < at) nextDelimiter = next(delimiter, at);
        const end = Math.min(nextDelimiter, lineEnd);
        row[width] = text.slice(at, end);
        at = end + 1;
      }
    }
    if (row.length > width) row.length = width;
    rows.push(row);
  }
  return rows;
}
