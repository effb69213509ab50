import { fold } from '../text.js';
import { lexemeOf, type Lexeme } from './lexicon.js';

export interface Token {
  /** Upper case, without accents, stops or apostrophes. */
  text: string;
  is: Lexeme;
  hasDigit: boolean;
  /** A comma, a new line or a part already read stands before it. */
  afterBreak: boolean;
}

const NEEDS_CLEANING = /[^A-Za-z0-9 ]/;
const HAS_DIGIT = /\d/;
const BREAK = ',';

/** Leaves words, `#`, `&` and commas, with spaces between them. */
function clean(text: string): string {
  if (!NEEDS_CLEANING.test(text)) return text.toUpperCase();
  return fold(text.replace(/[½¼¾]/g, ' $&').replace(/^\s?%/, 'c/o '))
    .toUpperCase()
    .replace(/['’‘ʻʼ`]/g, '')
    .replace(/[\u2010-\u2015]/g, '-')
    .replaceAll('\u2044', '/')
    .replace(/(?<=\b[A-Z])\.(?=[A-Z]\b)/g, '')
    .replace(/^(\d+) (?:-|&|AND) (?=\d+ \S+ )/, '$1-')
    .replace(/[,;|()\n\r]| - /g, ' , ')
    .replace(/[#&@]/g, (sign) => (sign === '#' ? ' # ' : ' & '))
    .replace(/[^\p{L}\p{N}\p{M},#&./ -]|(?<!\d)\.|\.(?!\d)/gu, ' ')
    .replace(/(?<![\p{L}\p{N}])[-/]|[-/](?![\p{L}\p{N}])/gu, ' ');
}

const tokenOf = (text: string, afterBreak = false): Token => ({
  text,
  is: lexemeOf(text),
  hasDigit: HAS_DIGIT.test(text),
  afterBreak,
});

/** `APT12` and `BOX77`. */
const RUN_TOGETHER =
  /^(APT|STE|SUITE|UNIT|LOT|BLDG?|RM|PMB|BOX|POBOX|POB|RR|HC|HWY|RTE?|CR|SR|FM|US|I)-?(\d.*|(?<=-)[A-Z])$/;

/** `12MAIN`, and a state with its ZIP. */
const NUMBER_AND_WORD = /^(\d+)([A-Z]{4,})$/;
const STATE_AND_ZIP = /^([A-Z]{2})(\d{5}(?:-\d{4})?)$/;

function runTogether(word: string): RegExpExecArray | null {
  if (word.charCodeAt(0) <= 57) return word.length > 4 ? NUMBER_AND_WORD.exec(word) : null;
  return RUN_TOGETHER.exec(word) ?? STATE_AND_ZIP.exec(word);
}

/** The second letter of `U S` or `C R`, or of `N E` after a street's type. */
function completesInitials(tokens: readonly Token[], { text, afterBreak }: Token): boolean {
  if (text.length > 1 || afterBreak || tokens.length === 0) return false;
  const pair = tokens[tokens.length - 1].text + text;
  const before = tokens.at(-2);
  return pair === 'US' || pair === 'CR'
    ? !before?.is.designator
    : /^[NS][EW]$/.test(pair) && before?.is.endsStreet === true;
}

const withLetter = ({ text, afterBreak }: Token, letter: string): Token => tokenOf(text + letter, afterBreak);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let afterBreak = false;
  for (const word of clean(text).split(' ')) {
    if (word === '') continue;
    if (word !== BREAK) {
      const token = tokenOf(word, afterBreak);
      const joined = token.hasDigit || word.at(-2) === '-' ? runTogether(word) : null;
      if (joined) tokens.push(tokenOf(joined[1], afterBreak), tokenOf(joined[2]));
      else if (completesInitials(tokens, token)) tokens.push(withLetter(tokens.pop() as Token, word));
      else tokens.push(token);
    }
    afterBreak = word === BREAK;
  }
  return tokens;
}

export function textOf(tokens: readonly Token[]): string {
  let text = tokens.length === 0 ? '' : tokens[0].text;
  for (let at = 1; at < tokens.length; at++) text += ' ' + tokens[at].text;
  return text;
}

/** The token at `at`, unless a break parts it from the one before. */
export const continuing = (tokens: readonly Token[], at: number): Token | undefined =>
  at < tokens.length && !tokens[at].afterBreak ? tokens[at] : undefined;

/** What a unit or a box can be called: `12`, `4B`, `C`. */
export const isIdentifier = (token: Token | undefined): boolean =>
  token !== undefined && (token.hasDigit || token.text.length === 1) && token.text !== '#' && token.text !== '&';

/** Whether the word at `at` makes a road's name of the number that follows it. */
export function introducesRoute(tokens: readonly Token[], at: number): boolean {
  if (at < 0) return false;
  const { is } = tokens[at];
  if (is.namesRoute) return true;
  if (!is.type || at === 0) return false;
  const before = tokens[at - 1];
  if (before.text === 'COUNTY' && is.endsStreet) return true;
  return (
    (is.type === 'RD' || is.type === 'LOOP' || is.type === 'SPUR') && (before.is.ownsRoads || before.text === 'ST')
  );
}

export const isConjunction = ({ text }: Token): boolean => text === '&' || text === 'AND';

export const isCareOf = (text: string): boolean => /^(?:C\/O|ATTN|ATTENTION|CARE OF|DBA)\b/.test(text);

export const withoutLeadingZeros = (text: string): string =>
  text.charCodeAt(0) === 48 ? text.replace(/^0+(?=\d)/, '') : text;
