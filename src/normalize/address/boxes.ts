import { continuing, isIdentifier, withoutLeadingZeros, type Token } from './tokens.js';

/** Tokens `start` up to `end` were read as `value`. */
export interface Span {
  start: number;
  end: number;
  value: string;
}

const BOX_WORDS = new Set(['BOX', 'BX', 'POB', 'POBOX', 'PO', 'DRAWER', 'LOCKBOX', 'APARTADO']);
const MAX_PREFIX_WORDS = 3;

/** What can stand before the word for a box, with the spaces taken out. */
const BOX_PREFIXES = new Set(['PO', 'P0', 'POSTOFFICE', 'POST', 'POSTAL', 'P', 'LCK', 'CALLER', 'POLCK']);

/** Routes and military post offices, each with a box numbering of its own. */
const BOX_GROUPS = new Map(
  Object.entries({
    RR: 'RR RURALRTE RFD RD RTE',
    HC: 'HC HCR STARRTE HWYCONTRACT HWYCONTRACTRTE HCRTE',
    PSC: 'PSC',
    CMR: 'CMR',
    UNIT: 'UNIT',
  }).flatMap(([group, names]) => names.split(' ').map((name) => [name, group] as const)),
);

/** Where the longest phrase of `phrases` that ends just before `end` begins, with the phrase. */
function phraseBefore(tokens: readonly Token[], end: number, phrases: { has(phrase: string): boolean }) {
  let found: { start: number; phrase: string } | undefined;
  let phrase = '';
  for (let start = end - 1; start >= Math.max(0, end - MAX_PREFIX_WORDS); start--) {
    phrase = (tokens[start].is.type || tokens[start].text) + phrase;
    if (phrases.has(phrase)) found = { start, phrase };
  }
  return found;
}

const isNumberSign = (token: Token | undefined): boolean => token?.is.designator === '#';

/** The `RR 3` before a box. */
function groupBefore(tokens: readonly Token[], boxStart: number): Span | undefined {
  if (!isIdentifier(tokens[boxStart - 1])) return undefined;
  const named = phraseBefore(tokens, boxStart - (isNumberSign(tokens[boxStart - 2]) ? 2 : 1), BOX_GROUPS);
  if (!named) return undefined;
  const { start, phrase } = named;
  // In `88 County Rd 3 Box 7` and `12 Main St Unit 3 Box 7`, these words belong to the street.
  if (/^(RD|RTE|UNIT)$/.test(phrase) && start > 0 && !tokens[start].afterBreak) return undefined;
  return { start, end: boxStart, value: `${BOX_GROUPS.get(phrase)} ${withoutLeadingZeros(tokens[boxStart - 1].text)}` };
}

/** The box, and of several the one at the post office: `77` for a post office box, `RR 3 BOX 77` for one on a route. */
export function findBox(tokens: readonly Token[]): Span | undefined {
  let found: Span | undefined;
  for (let at = 0; at < tokens.length - 1; at++) {
    const { text } = tokens[at];
    if (!BOX_WORDS.has(text) && !(text === 'B' && at > 0 && /^P?O$/.test(tokens[at - 1].text))) continue;
    const idAt = at + (isNumberSign(tokens[at + 1]) ? 2 : 1);
    const id: Token | undefined = tokens[idAt];
    const prefix = phraseBefore(tokens, at, BOX_PREFIXES);
    const isLettered = prefix && id?.text.length === 2 && !continuing(tokens, idAt + 1);
    if (!isLettered && !isIdentifier(id)) continue;
    if (text === 'PO' && !tokens[idAt].hasDigit) continue;
    // `40 Box T Ranch Rd` is a street.
    if (!prefix && !tokens[idAt].hasDigit && continuing(tokens, idAt + 1)) continue;

    const letter = continuing(tokens, idAt + 1);
    const hasLetter = letter !== undefined && /^[A-Z]$/.test(letter.text) && !continuing(tokens, idAt + 2);
    const number = withoutLeadingZeros(tokens[idAt].text).replace(/-(?=[A-Z])/, '') + (hasLetter ? letter.text : '');
    const start = prefix?.start ?? at;
    const group = prefix ? undefined : groupBefore(tokens, start);
    const box = {
      start: group?.start ?? start,
      end: idAt + (hasLetter ? 2 : 1),
      value: group ? `${group.value} BOX ${number}` : number,
    };
    if (prefix) return box;
    found ??= box;
  }
  return found;
}

export const isBoxWord = (token: Token): boolean => BOX_WORDS.has(token.text);

/** A box as an envelope shows it. */
export const boxLine = (box: string): string => (box.includes(' ') ? box : `PO BOX ${box}`);
