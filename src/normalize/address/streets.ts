import { ordinalOf } from './lexicon.js';
import { tokenize, withoutLeadingZeros, type Token } from './tokens.js';

export interface Street {
  /** The name as written, with its directions and type abbreviated. */
  written: string;
  /** One spelling for all the ways to write it: `FIRST` is `1ST`, `SAINT` is `ST`, `CR` is `COUNTY RD`. */
  canonical: string;
}

const ROUTE_SPELLINGS: [RegExp, string][] = [
  [/\b(?:(?:COUNTY|CO|CNTY|CTY) RD|CR)(?= \w+\b)/, 'COUNTY RD'],
  [/\b(?:(?:COUNTY|CO|CNTY|CTY) HWY|CTH)(?= \w+\b)/, 'COUNTY HWY'],
  [/\b(?:(?:STATE|ST) (?:RTE|RD|HWY)|SR|SH|STH)(?= \d)/, 'STATE RTE'],
  [/\b(?:US(?: HWY| RTE)?|USH|UNITED STATES (?:HWY|RTE))(?= \d)/, 'US HWY'],
  [/\b(?:INTERSTATE(?: HWY)?|IH)(?= \d)/, 'I'],
  [/\b(?:FARM TO MARKET|FM)(?: RD)?(?= \d)/, 'FM'],
  [/\b(?:TOWNSHIP RD|TR)(?= \d)/, 'TOWNSHIP RD'],
  [/ (?:#|NO)(?= \d)/, ''],
  [/\b(?:DR )?(?:MARTIN L(?:UTHER)? KING|M ?L KING|M ?L ?K)(?: JR)?\b/, 'MARTIN LUTHER KING JR'],
];
const MAY_BE_RESPELLED = /\d|KING|ML|M L|\bC(?:R|TH|O|NTY|TY|OUNTY)\b/;

/** One spelling for each kind of numbered road. */
export const respellRoutes = (name: string): string =>
  MAY_BE_RESPELLED.test(name)
    ? ROUTE_SPELLINGS.reduce((text, [pattern, standard]) => text.replace(pattern, standard), name)
    : name;

/** A type inside a name is abbreviated where it does a type's work, as in `HWY 12`, but not in `COURT ST`. */
function routeTypeAt(name: readonly Token[], at: number): string {
  const { is } = name[at];
  if (at + 1 === name.length || !(is.endsStreet || is.namesRoute)) return '';
  const next = name[at + 1];
  return next.hasDigit || (next.text.length <= 2 && !next.is.type) || next.text === 'AND' ? is.type : '';
}

/** The canonical spelling of a street's name proper, which stands between its direction and its type. */
function spellName(name: readonly Token[], hasType: boolean): string {
  let spelled = '';
  for (let at = 0; at < name.length; at++) {
    const { text, is, hasDigit } = name[at];
    let word = routeTypeAt(name, at) || is.inName || text;
    if (is.ordinal) word = ordinalOf(is.ordinal);
    else if (is.cardinal.length === 2 && is.cardinal.endsWith('0') && name[at + 1]?.is.ordinal.length === 1) {
      word = ordinalOf(is.cardinal[0] + name[++at].is.ordinal);
    } else if (
      hasDigit &&
      name.length === 1 &&
      (hasType ? /^\d+(?:ST|ND|RD|TH|D)?$/ : /^\d+(?:ST|ND|RD|TH)$/).test(text)
    ) {
      word = ordinalOf(text.replace(/\D+$/, ''));
    } else if (is.direction && name.length > 1 && text.length > 2) word = is.direction;
    spelled = spelled ? `${spelled} ${word}` : word;
  }
  return respellRoutes(spelled);
}

/** `N W` and `NORTH WEST` as one direction. */
function compound(first: Token, second: Token): string {
  const direction = first.is.direction + second.is.direction;
  return /^[NS][EW]$/.test(direction) && first.is.direction && second.is.direction ? direction : '';
}

/** Reads a street's words. A direction or type is one only if a name is left over: `E ST` is not East Street. */
export function readStreet(tokens: readonly Token[], isCrossing = false): Street {
  let start = 0;
  let end = tokens.length;
  let before = '';
  let after = '';
  if (end > 3 && compound(tokens[end - 2], tokens[end - 1]) && tokens[end - 3].is.type) {
    after = ` ${compound(tokens[end - 2], tokens[end - 1])}`;
    end -= 2;
  } else if (end > 1 && tokens[end - 1].is.direction && !(end === 2 && tokens[0].is.type === 'AVE')) {
    after = ` ${tokens[--end].is.direction}`;
  }
  const last = tokens[end - 1].is;
  // In `N PARK` and `THE GREEN` the second word is the name.
  const isBareName = end === 2 && /^(?:[NSEW]|[NS][EW]|THE)$/.test(tokens[0].text) && !last.endsStreet;
  const hasType = end > 1 && last.type !== '' && !isBareName;
  if (hasType) after = ` ${tokens[--end].is.type}${after}`;
  if (hasType && end > 1 && last.type === 'EXT' && tokens[end - 1].is.type) after = ` ${tokens[--end].is.type}${after}`;
  if (end > 2 && compound(tokens[0], tokens[1])) {
    before = `${compound(tokens[0], tokens[1])} `;
    start = 2;
  } else if (end > 1 && tokens[0].is.direction) {
    before = `${tokens[start++].is.direction} `;
  }

  const name = tokens.slice(start, end);
  let written = '';
  for (let at = 0; at < name.length; at++) {
    written +=
      (at ? ' ' : '') + (routeTypeAt(name, at) || (isCrossing && name[at].text === 'AND' ? '&' : name[at].text));
  }
  const parts = written.includes('-') ? tokenize(written.replace(/(?<!\d)-|-(?!\d)/g, ' ')) : name;
  const spelled = spellName(parts, hasType);
  const street = before + written + after;
  return { written: street, canonical: spelled === written ? street : before + spelled + after };
}

/** `109-A` and `109 A` are `109A`; `ONE` is `1`. */
export function canonicalNumber(number: readonly Token[]): string {
  if (number.length === 1 && !number[0].text.includes('-')) {
    return number[0].is.cardinal || withoutLeadingZeros(number[0].text);
  }
  return withoutLeadingZeros(number.map(({ text }) => text).join(' '))
    .replace(/(?<=\d)[ -](?=[A-Z](?:\d|$))/g, '')
    .replace(/(?<=^[NSEW]) (?=\d)/, '')
    .replace(/-(?=\d\/\d$)/, ' ');
}
