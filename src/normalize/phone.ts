import { createRequire } from 'node:module';
import type * as PhoneLibrary from 'libphonenumber-js';

const EXTENSION = /\s*(?:x|ext|#).*$/i;
const SECOND_NUMBER = /^(\D*(?:\d\D{0,3}){9,10}\d)\s*(?:[,;/|]|or\s).*$/i;
const FILLER = /^(?:\d{3}(\d)\1{6}|0?123456789\d?|9876543210|\d{3}5551212|555\d{7})$/;
const LONGEST = 60;

/** Loaded on first use: it takes longer to load than a file of US numbers takes to parse without it. */
const library = () => createRequire(import.meta.url)('libphonenumber-js') as typeof PhoneLibrary;

/**
 * A North American number as its ten digits, any other in E.164, or '' for a placeholder or a fragment. Area codes
 * are not checked against a list, since new ones open every year. Extensions are dropped.
 */
export function parsePhone(text: string, country = 'US'): string {
  if (text.length > LONGEST) return '';
  const isNorthAmerican = text.startsWith('+') ? /^\+\s*1/.test(text) : country === 'US' || country === 'CA';
  if (!isNorthAmerican) return parseInternational(text, country);
  let digits = text.replace(/\D+/g, '');
  if (digits.length > 10) {
    const first = text.replace(/\.0$/, '').replace(EXTENSION, '').replace(SECOND_NUMBER, '$1');
    digits = first.replace(/\D+/g, '').replace(/^(?:00)?1(?=\d{10}$)/, '');
  }
  return digits.length === 10 && digits[0] > '1' && !FILLER.test(digits) ? digits : '';
}

function parseInternational(text: string, country: string): string {
  const { isSupportedCountry, parsePhoneNumberFromString } = library();
  const phone = parsePhoneNumberFromString(text, isSupportedCountry(country) ? country : undefined);
  return phone?.isPossible() && !/^(\d)\1+$/.test(phone.nationalNumber) ? phone.number : '';
}
