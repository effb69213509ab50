import { normalizeBillNumber } from '../../normalize/bill-number.js';
import { parseYear } from '../../normalize/date.js';
import { parseWebsite } from '../../normalize/domain.js';
import { words } from '../../normalize/text.js';
import { referenceKey } from '../jurisdiction/conform.js';
import { Level } from '../jurisdiction/types.js';
import type { Conformed, ConformInput } from '../kind.js';
import { conformRowByRow, NO_MENTIONS } from '../row-by-row.js';
import { parseSession } from './session.js';

/** The `body` of a bill of a state's legislature, and of one of Congress. */
export const LEGISLATURE = 'legislature';
const CONGRESS = 'congress';

const OPENSTATES_ID = /ocd-bill\/[\w-]+/i;
const CHAMBER_NUMBER = /^(?:[HSA][A-Z]{0,6}|L[BDR]) /;
const LOCAL_TYPE = /ordinance|by-?law|local law|municipal/i;

/** A bill source's rows are bills, and so is the bill that a meeting's row names. */
export function conformBills({ source, fields, places }: ConformInput): Conformed {
  const { columns } = fields;
  const own = source.kind === 'bill' ? columns : {};
  const inputs = {
    id: columns.openstates_id,
    externalId: own.external_id,
    number: columns.bill_number,
    title: columns.bill_title ?? own.title ?? own.name,
    type: columns.bill_type ?? own.type,
    jurisdiction: columns.jurisdiction,
    state: places.columns.state,
    session: columns.session,
    year: columns.year,
    date: columns.event_date,
    event: columns.event_id ?? columns.event_title,
    status: own.status,
    url: own.url ?? own.website,
  };
  if (!inputs.id && !inputs.number && !inputs.title) return NO_MENTIONS;
  return conformRowByRow(fields.size, inputs, (cells) => {
    // Outside a list of bills, an OpenStates id may be a legislator's.
    const id = OPENSTATES_ID.exec(`${cells.id} ${cells.externalId}`)?.[0] ?? (source.kind === 'bill' ? cells.id : '');
    const number = readNumber(cells.number, cells.type, cells.title);
    if (!id && !number && !cells.title) return undefined;
    const session = parseSession(cells.session);
    const year = Number(parseYear(cells.year) || session.firstYear || parseYear(cells.date));
    const { body, state, isBodyCertain } = bodyOf(cells.jurisdiction, cells.state, number, cells.type);
    const prefix = number.split(' ')[0];
    return {
      openstates_id: id.toLowerCase(),
      bill_number: number,
      title: cells.title,
      type: cells.type.toLowerCase().replace(/[[\]'"{}]/g, '') || (prefix === 'ORD' ? 'ordinance' : ''),
      // A council that discusses a state's bill is not the bill's jurisdiction.
      jurisdiction: body === LEGISLATURE && source.kind !== 'bill' ? '' : cells.jurisdiction,
      state,
      session: cells.session,
      year: year ? `${year}` : '',
      status: cells.status,
      url: parseWebsite(cells.url)?.url,
      body,
      is_body_certain: isBodyCertain ? 'y' : '',
      years: year ? `${session.firstYear || year} ${Math.max(session.lastYear, session.firstYear ? 0 : year)}` : '',
      legislature: session.legislature,
      sitting: session.sitting,
      // Too little is known to find it elsewhere, but within one meeting it is one bill.
      event: state && body && year ? '' : cells.event,
      title_key: words(cells.title)
        .join(' ')
        .replace(/^(?:an? |the )/, ''),
    };
  });
}

/** A bare number takes its prefix from the type, and a title may be nothing but a number. */
function readNumber(text: string, type: string, title: string): string {
  if (!text)
    return /^\D/.test(title) && /^(?:[HSA][A-Z]{0,3}|ORD|RES) /.test(normalizeBillNumber(title))
      ? normalizeBillNumber(title)
      : '';
  const prefixed =
    /^\d/.test(text) &&
    /ordinance|resolution|house|senate|assembly/i.test(type) &&
    normalizeBillNumber(`${type} ${text}`);
  return prefixed || normalizeBillNumber(text) || words(text).join(' ').toUpperCase();
}

/** Whose bill it is: Congress's, its state's legislature's, or a local government's. */
function bodyOf(jurisdiction: string, typedState: string, number: string, type: string) {
  const { key, state } = jurisdiction ? referenceKey(jurisdiction, typedState) : { key: '', state: typedState };
  if (key.startsWith(`${Level.federal} `)) return { body: CONGRESS, state: '', isBodyCertain: true };
  const localBody = key.startsWith(`${Level.state} `) ? '' : key;
  const isOrdinance = LOCAL_TYPE.test(type) || number.startsWith('ORD ');
  if (isOrdinance) return { body: localBody, state, isBodyCertain: true };
  if (CHAMBER_NUMBER.test(number)) return { body: LEGISLATURE, state, isBodyCertain: true };
  const isOfState = key ? !localBody : state !== '' && !number.startsWith('RES ');
  return {
    body: isOfState ? LEGISLATURE : localBody,
    state,
    isBodyCertain: number !== '' || (isOfState && key !== ''),
  };
}
