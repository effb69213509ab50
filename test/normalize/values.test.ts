import { expect, test } from 'vitest';
import { isRealDate, parseDate, parseYear } from '../../src/normalize/date.js';
import { parseEmail } from '../../src/normalize/email.js';
import { parseEin, parseIdentifier, parseWikidataId } from '../../src/normalize/identifiers.js';
import { parsePhone } from '../../src/normalize/phone.js';
import { isNoEmployer, isPlaceholder } from '../../src/normalize/placeholders.js';

test.each([
  ...['1984-03-07', '1984/3/7', '3/7/1984', '03-07-84', '19840307', '03071984', '3071984', '30748', '7-Mar-84'],
  ...['March 7, 1984', 'Wed, Mar. 7th 1984', '7 March 1984', '1984-03-07T00:00:00Z', '3/7/1984 12:00:00 AM'],
])('%s is the 7th of March 1984', (text) => expect(parseDate(text)).toBe('1984-03-07'));

test.each(['', 'unknown', '1984', '00/00/0000', '1900-01-01', '9999-12-31', 'Smarch 7 1984', '1/2/345'])(
  '"%s" is no date',
  (text) => expect(parseDate(text)).toBe(''),
);

test('the day comes first where the country or the numbers say so', () => {
  expect(parseDate('7/3/1984', { dayFirst: true })).toBe('1984-03-07');
  expect(parseDate('25/3/1984')).toBe('1984-03-25');
});

test('a two-digit year is never in the future', () => {
  expect(['1/2/30', '1/2/31'].map((text) => parseDate(text, { latestYear: 2030 }))).toEqual([
    '2030-01-02',
    '1931-01-02',
  ]);
});

test('an impossible date keeps its digits, and is not real', () => {
  expect(parseDate('19840231')).toBe('1984-02-31');
  expect(['1984-02-29', '1985-02-29', '1984-13-01'].map(isRealDate)).toEqual([true, false, false]);
});

test('a year is read from a date or a part of one', () => {
  for (const text of ['1984', '1984-03', 'March 1984', '3/7/84', '19840000', '198412'])
    expect(parseYear(text)).toBe('1984');
  for (const text of ['0', '0000', '9999', '1900-01-01', 'n/a']) expect(parseYear(text)).toBe('');
});

test.each([
  '(802) 555-0143',
  '802.555.0143',
  '+1 802 555 0143',
  '18025550143',
  '802-555-0143 ext. 12',
  '8025550143 / 8025550199',
])('%s is one phone', (text) => expect(parsePhone(text)).toBe('8025550143'));

test.each(['', '555-555-5555', '(802) 000-0000', '999-999-9999', '123-456-7890', '555-0143', '8.02555E+09', 'none'])(
  '"%s" is no phone',
  (text) => expect(parsePhone(text)).toBe(''),
);

test('a phone outside North America is written in E.164', () => {
  expect([parsePhone('+44 20 7946 0958'), parsePhone('020 7946 0958', 'GB')]).toEqual([
    '+442079460958',
    '+442079460958',
  ]);
});

test('an email is the first address, in lower case, unless it is a placeholder', () => {
  for (const text of [
    'Ann@Example.com',
    'mailto:ann@example.com',
    'Ann <ann@example.com>',
    'ann@example.com; b@example.com',
  ]) {
    expect(parseEmail(text)).toBe('ann@example.com');
  }
  for (const text of ['none@example.com', 'ann@noemail.com', 'ann@', 'ann']) expect(parseEmail(text)).toBe('');
});

test('placeholders are told from values', () => {
  expect(['N/A', '--', 'Not Available', 'INFORMATION REQUESTED PER BEST EFFORTS'].filter(isPlaceholder)).toHaveLength(
    4,
  );
  expect(['Nate', '0', 'Retired', '東京'].filter(isPlaceholder)).toEqual([]);
  expect(['RETIRED', 'Self-Employed', 'NOT EMPLOYED', 'Self Storage Inc'].map(isNoEmployer)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test('identifiers are the same after a spreadsheet', () => {
  expect(['01-2345670', '12345670', '00-0000000', 'pending'].map(parseEin)).toEqual(['012345670', '012345670', '', '']);
  expect(['00123', 'aa01', '000', 'n/a'].map(parseIdentifier)).toEqual(['123', 'AA01', '', '']);
  expect(['q42', 'https://www.wikidata.org/wiki/Q42', 'IQ42'].map(parseWikidataId)).toEqual(['Q42', 'Q42', '']);
});
