import { isPlaceholder } from '../../normalize/placeholders.js';
import { headerKey, readHeader } from '../mapping/spellings.js';

const COUNT = String.raw`\(?[\d,]+ (?:records?|rows?)(?: affected| selected)?[.)]?`;
const TOTAL = String.raw`(?:grand |sub-?)?totals?(?::? ?(?:${COUNT})?|: ?[\d,]+)$`;
const NOTE = [
  String.raw`(?:sources?|notes?|(?:generated|exported|printed)(?: by| on| at)?):`,
  String.raw`page \d+(?: of \d+)?$`,
  String.raw`(?:©|copyright (?:©|\(c\)|\d{4})|confidential information)`,
  `${COUNT}$`,
].join('|');
const FOOTER = new RegExp(`^ *(?:(${TOTAL})|${NOTE})`, 'i');

const LETTER = /\p{L}/u;
const SHORTEST_FOOTER = 5;

export const startsFooter = (cell: string): boolean => cell.length >= SHORTEST_FOOTER && FOOTER.test(cell);

/** Why a row is what a report prints under its table. Words in a second cell make it data, whatever the first says. */
export function footerFault(row: readonly string[]): string | undefined {
  const first = row.findIndex((cell) => cell !== '');
  if (!startsFooter(row[first]) || LETTER.test(row.slice(first + 1).join(''))) return undefined;
  return FOOTER.exec(row[first])?.[1] ? 'It is a row of totals' : 'It is a note, and no row of the table';
}

/** Survey exports have two rows under the header. */
const MOST_LEGEND_ROWS = 3;
const FEWEST_NUMBERS = 3;

/** How many of a table's first rows describe its columns: their labels, units or types, or a rule of dashes. */
export function countLegendRows(header: readonly string[], rows: readonly string[][]): number {
  const data = rows.slice(MOST_LEGEND_ROWS);
  const ofNumbers = header.map((_, at) => holdsNumbers(data.map((row) => row[at])));
  const isLegend = (row: string[]) =>
    !/[\p{L}\p{N}]/u.test(row.join('')) || labelsColumns(header, row) || describesNumbers(ofNumbers, row);
  let count = 0;
  while (count < Math.min(MOST_LEGEND_ROWS, rows.length) && isLegend(rows[count])) count++;
  return count;
}

const isNumber = (cell: string): boolean => /\d/.test(cell) && !LETTER.test(cell);

function holdsNumbers(column: string[]): boolean {
  const filled = column.filter((cell) => !isPlaceholder(cell));
  return filled.length >= FEWEST_NUMBERS && filled.every(isNumber);
}

function labelsColumns(header: readonly string[], row: string[]): boolean {
  const meaningOf = (name: string) => readHeader(name)?.meaning ?? headerKey(name);
  const labels = row.filter((cell, at) => headerKey(cell) !== '' && meaningOf(cell) === meaningOf(header[at]));
  return labels.length > Math.max(1, header.length / 2);
}

/** A real row may have words for one number, such as a foreign postal code, but then it has a name or a street too. */
function describesNumbers(ofNumbers: boolean[], row: string[]): boolean {
  const filled = row.filter((cell) => !isPlaceholder(cell));
  const forNumbers = row.filter((cell, at) => ofNumbers[at] && !isPlaceholder(cell));
  const isWords = (cell: string) => /\p{L}{3}/u.test(cell) && !/\d{3}/.test(cell);
  return forNumbers.every(isWords) && forNumbers.length >= (filled.length === forNumbers.length ? 1 : 2);
}
