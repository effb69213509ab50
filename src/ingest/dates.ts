import { parseDate } from '../normalize/date.js';

export const DATE_ORDERS = ['month-first', 'day-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const DATE_FIELDS: readonly string[] = ['birth_date', 'event_date'];

const YEAR_LAST = /^\s*(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b/;

/** One date such as `14/03/1961` shows how all the others of its file are to be read. */
export function inferDateOrder(dates: string[]): { order?: DateOrder; warning?: string } {
  const spelled = dates.map((date) => YEAR_LAST.exec(date)).filter((parts) => parts !== null);
  const dayFirst = spelled.filter(([, first, , second]) => Number(first) > 12 && Number(second) <= 12);
  const monthFirst = spelled.filter(([, first, , second]) => Number(second) > 12 && Number(first) <= 12);
  const remedy = 'Set "date_order" to month-first or day-first to say otherwise.';
  if (dayFirst.length > monthFirst.length) {
    return { order: 'day-first', warning: `Dates are read with the day first, as in ${dayFirst[0][0]}. ${remedy}` };
  }
  if (monthFirst.length > 0) return { order: 'month-first' };
  const dotted = spelled.find(([, , mark]) => mark === '.');
  return dotted ? { warning: `Dates such as ${dotted[0]} could have the day or the month first. ${remedy}` } : {};
}

/** Respells a date whose reading depends on the order, so that it no longer does. */
export const withYearFirst = (date: string, order: DateOrder | undefined): string =>
  (order && YEAR_LAST.test(date) && parseDate(date, { dayFirst: order === 'day-first' })) || date;
