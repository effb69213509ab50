import { buildTable, columnOf, mapColumn, selectColumn } from '../../linkage/table.js';
import { isRealDate, parseDate } from '../../normalize/date.js';
import { words } from '../../normalize/text.js';
import { referenceKey } from '../jurisdiction/conform.js';
import type { Conformed, ConformInput } from '../kind.js';
import { conformRowByRow, NO_MENTIONS } from '../row-by-row.js';
import { unlessPlaceholder } from '../row-values.js';

/** What a row says happened at its meeting, kept as typed. */
const TEXT_FACTS = [
  'appeared_as',
  'role',
  'financial_interest',
  'relevance',
  'action',
  'vote_result',
  'decision',
  'description',
];
export const MEETING_FACTS = [...TEXT_FACTS, 'title', 'amount', 'amount_text'];

/** Meetings are sometimes listed before they are held. */
const YEARS_AHEAD = 5;

/** Every row that carries an event is a mention of that meeting, whatever else it names. */
export function conformMeetings({ source, fields, places }: ConformInput): Conformed {
  const { event_id, event_title, event_date, jurisdiction, bill_title, full_name, last_name } = fields.columns;
  if (!event_id && !event_title && !event_date) return NO_MENTIONS;
  const inputs = { event_id, event_title, event_date, jurisdiction, state: places.columns.state };
  const { table, rows } = conformRowByRow(fields.size, inputs, (cells) => {
    const parsed = parseDate(cells.event_date, { latestYear: new Date().getFullYear() + YEARS_AHEAD });
    const date = isRealDate(parsed) ? parsed : '';
    if (!cells.event_id && !cells.event_title && !(date && cells.jurisdiction)) return undefined;
    const { key, state } = cells.jurisdiction ? referenceKey(cells.jurisdiction, cells.state) : { key: '', state: '' };
    return { ...cells, event_date: date, state, body: key, title_key: words(cells.event_title).join(' ') };
  });

  const typed = (field: string) => mapColumn(selectColumn(columnOf(fields, field), rows), unlessPlaceholder);
  const isTitleOfBill = source.kind === 'bill' && !bill_title && !full_name && !last_name;
  const facts = {
    ...Object.fromEntries(TEXT_FACTS.map((field) => [field, typed(field)])),
    appeared_as: typed(source.kind === 'person' && !fields.columns.appeared_as ? 'role' : 'appeared_as'),
    title: isTitleOfBill ? undefined : typed('title'),
    amount: mapColumn(typed('amount'), parseAmount),
    amount_text: typed('amount'),
  };
  return { table: buildTable(rows.length, { ...table.columns, ...facts }), rows };
}

const POWERS: Partial<Record<string, number>> = { k: 3, thousand: 3, m: 6, mm: 6, million: 6, b: 9, bn: 9, billion: 9 };
const AMOUNT = /^(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:[.,](\d{1,2})|\.(\d+))?([a-z]*)$/;

/** Dollars from `$1,250.50`, `(300)` or `1.2 million`; '' for anything that is not one amount. */
export function parseAmount(text: string): string {
  const bare = text.toLowerCase().replace(/usd|dollars?|[$\s]/g, '');
  const isNegative = /^-|^\(.*\)$/.test(bare);
  const parts = AMOUNT.exec(bare.replace(/^[-(]|\)$/g, ''));
  const power = parts?.[4] ? POWERS[parts[4]] : 0;
  if (!parts || power === undefined) return '';
  const dollars = Number(`${parts[1].replaceAll(',', '')}.${parts.at(2) ?? parts.at(3) ?? 0}e${power}`);
  return `${isNegative ? -dollars : dollars}`;
}
