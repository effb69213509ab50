import { isNoIdentifier } from './placeholders.js';

/** An identifier as it is compared: in capitals, and without the leading zeros that spreadsheets drop. */
export const parseIdentifier = (text: string): string =>
  isNoIdentifier(text) ? '' : text.toUpperCase().replace(/^0+(?=\d+$)/, '');

/** Nine digits, with the leading zeros that a spreadsheet dropped put back; or ''. */
export function parseEin(text: string): string {
  const digits = text.replace(/^ein|[\s:#-]/gi, '');
  // Prefixes start at 01, but some old numbers in IRS files start with more zeros.
  if (!/^\d{5,9}$/.test(digits) || /^(\d)\1+$|^123456789$/.test(digits)) return '';
  return digits.padStart(9, '0');
}

/** `Q42`, from itself or from its URL; or ''. */
export const parseWikidataId = (text: string): string => /(?:^|[/:])(Q[1-9]\d*)$/i.exec(text)?.[1].toUpperCase() ?? '';
