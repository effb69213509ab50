import { isPlaceholder } from '../../normalize/placeholders.js';
import { words } from '../../normalize/text.js';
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

/** Why a row is what a report prints under its table. Totals have only numbers beside them, and a note has nothing. */
export function footerFault(row: readonly string[]): string | undefined {
  const first = row.findIndex((cell) => cell !== '');
  if (!startsFooter(row[first])) return undefined;
  const rest = row.slice(first + 1).join('');
  if (FOOTER.exec(row[first])?.[1]) return LETTER.test(rest) ? undefined : 'It is a row of totals';
  return rest.trim() ? undefined : 'It is a note, and no row of the table';
}

/** Survey exports have two rows under the header. */
const MOST_LEGEND_ROWS = 3;
const FEWEST_NUMBERS = 3;

/** How many of a table's first rows describe its columns: their labels, units or types, or a rule of dashes. */
export function countLegendRows(header: readonly string[], rows: readonly string[][]): number {
  const data = rows.slice(MOST_LEGEND_ROWS);
  const ofNumbers = header.map((_, at) => holdsNumbers(data.map((row) => row[at])));
  const isLegend = (row: string[]) =>
    !/[\p{L}\p{N}]/u.test(row.join('')) || labelsColumns(header, row) || describesColumns(header, ofNumbers, row);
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

const TYPE = /^(?:text|string|(?:var)?char|object|categor)\w*(?: ?\(\d+\))?$|^[([].*[)\]]$/i;

/**
 * It has words wherever later rows have numbers. So can a real row, such as a mayor's above the councillors' wards, so
 * most of its other cells must also repeat a word of their header, or name a type.
 */
function describesColumns(header: readonly string[], ofNumbers: boolean[], row: string[]): boolean {
  const filled = [...row.keys()].filter((at) => !isPlaceholder(row[at]));
  const [forNumbers, others] = [filled.filter((at) => ofNumbers[at]), filled.filter((at) => !ofNumbers[at])];
  const isWords = (at: number) => /\p{L}{3}/u.test(row[at]) && !/\d{3}/.test(row[at]);
  if (forNumbers.length === 0 || !forNumbers.every(isWords)) return false;
  const describes = (at: number) =>
    TYPE.test(row[at]) ||
    words(row[at]).some((word) => word.length > 2 && words(header[at].replaceAll('_', ' ')).includes(word));
  return others.length === 0 || others.filter(describes).length > others.length / 2;
}
