import { wordList } from './word-list.js';

export interface DateOptions {
  /** Read `03/04/1980` as the 3rd of April, as most countries but the US do. */
  dayFirst?: boolean;
  /** A two-digit year is the last such year up to this one. Default: the present year, which suits birth dates. */
  latestYear?: number;
}

const MONTHS = wordList('january february march april may june july august september october november december');
const TIME = /[T\s]\s*\d{1,2}:\d\d.*$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*/i;
/** What databases and spreadsheets show for no date. */
const FILLER = /^(?:0000|0001|9999)-|^(?:1753|1800|1900)-01-01$|^1899-12-3[01]$|^1900-01-00$/;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const DAY = 86_400_000;
const LONGEST = 60;

/**
 * `YYYY-MM-DD`, or '' for what is no whole date. An impossible date such as `1980-02-31` keeps its digits, since it is
 * most likely a slip away from the right one; `isRealDate` tells them apart.
 */
export function parseDate(text: string, options: DateOptions = {}): string {
  const parts = text.length > LONGEST ? undefined : dateParts(text.trim(), options);
  if (!parts || parts[1].length > 2 || parts[2].length > 2 || Number(parts[1]) + Number(parts[2]) === 0) return '';
  const year = parts[0].length === 2 ? fullYear(parts[0], options) : parts[0];
  const date = `${year}-${parts[1].padStart(2, '0')}-${parts[2].padStart(2, '0')}`;
  return year.length === 4 && !FILLER.test(date) ? date : '';
}

export function isRealDate(date: string): boolean {
  const [year, month, day] = date.split('-').map(Number);
  return month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** The year of a whole date or of a part of one (`1980`, `1980-06`, `June 1980`, `1980.0`), or ''. */
export function parseYear(text: string, options: DateOptions = {}): string {
  if (/^\d\d$/.test(text)) return Number(text) === 0 ? '' : fullYear(text, options);
  const year = parseDate(text, options).slice(0, 4) || /(?<!\d)(\d{4})(?:\d\d|0000)?(?!\d)/.exec(text)?.[1];
  const isFiller = /^(?:1753|1800|1899|1900)/.test(year ?? '') && text.length > 4 && !parseDate(text, options);
  return year && year >= '1000' && year < '2200' && !isFiller ? year : '';
}

function fullYear(twoDigits: string, { latestYear = new Date().getUTCFullYear() }: DateOptions): string {
  return String(latestYear - ((latestYear - Number(twoDigits)) % 100));
}

/** Year, month and day, as they were typed. */
function dateParts(text: string, options: DateOptions): string[] | undefined {
  if (/^\d{7,8}(\.0)?$/.test(text)) return packedParts(text.replace('.0', '').padStart(8, '0'), options);
  if (/^\d{5}(\.\d+)?$/.test(text)) {
    return new Date(EXCEL_EPOCH + Number.parseInt(text) * DAY).toISOString().slice(0, 10).split('-');
  }
  const bare = text
    .replace(TIME, '')
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b(?: of)?/i, '');
  const parts = bare.toLowerCase().match(/\d+|[a-z]+/g);
  if (parts?.length !== 3) return undefined;
  const named = parts.findIndex((part) => part >= 'a');
  if (named < 0) return parts[0].length === 4 ? parts : yearLast(parts, options);
  const month = MONTHS.findIndex((name) => parts[named].length >= 3 && name.startsWith(parts[named])) + 1;
  const [first, second] = parts.filter((_, at) => at !== named);
  if (month === 0 || first >= 'a' || second >= 'a') return undefined;
  return first.length === 4 ? [first, String(month), second] : [second, String(month), first];
}

/** `YYYYMMDD`, or the FEC's `MMDDYYYY`. */
function packedParts(digits: string, options: DateOptions): string[] {
  const yearFirst = [digits.slice(0, 4), digits.slice(4, 6), digits.slice(6)];
  const startsWithYear = /^(1[5-9]|20)/.test(digits) && (yearFirst[1] <= '12' || !options.dayFirst);
  if (startsWithYear || !/^\d{4}(1[5-9]|20)/.test(digits)) return yearFirst;
  return yearLast([digits.slice(0, 2), digits.slice(2, 4), digits.slice(4)], options);
}

function yearLast([first, second, year]: string[], { dayFirst = false }: DateOptions): string[] {
  const [month, day] = dayFirst ? [second, first] : [first, second];
  return Number(month) > 12 && Number(day) <= 12 ? [year, day, month] : [year, month, day];
}
