import { findBox } from './boxes.js';
import { canonicalNumber, readStreet } from './streets.js';
import { continuing, introducesRoute, isIdentifier, textOf, type Token } from './tokens.js';
import { joinUnits, unitAt, unitId, type UnitPart } from './units.js';

/** The part of an address above its city. Missing parts are ''. */
export interface Line {
  street_number: string;
  street_name: string;
  unit: string;
  unit_label: string;
  po_box: string;
  /** Words that are none of the above: a recipient, a building's name. */
  extra: string;
  canonical_number: string;
  canonical_street: string;
}

const HOUSE_NUMBER = /^(?:\d+(?:[-./][A-Z\d/]+)?[A-Z]?|[A-Z]-?\d+[A-Z]?|\d+[NSEW]\d+|[NSEW]\d+[NSEW]\d+)$/;
const GRID_NUMBER = /^[NSEW]\d+$/;
const FRACTION = /^\d\/\d$/;
const MILE = /^(?:MILE|MI|MILEPOST|MP|KM)$/;

const isHouseNumber = (token: Token): boolean => (token.hasDigit ? HOUSE_NUMBER.test(token.text) : false);
const looksLikeStreet = (tokens: readonly Token[]): boolean =>
  tokens.some(({ is, text }) => is.endsStreet || is.namesRoute || text === 'BROADWAY');
const hasStreetType = (tokens: readonly Token[]): boolean =>
  looksLikeStreet(tokens) || tokens.some(({ is }, at) => at > 0 && is.type !== '');
export const isCareOf = (text: string): boolean => /^(?:C\/O|ATTN|ATTENTION|CARE OF|DBA)\b/.test(text);

/** Takes out the box and the units, and returns the runs of words between them and the commas. */
function splitPhrases(tokens: readonly Token[], line: Line, units: UnitPart[]): Token[][] {
  const box = findBox(tokens);
  if (box) line.po_box = box.value;
  const phrases: Token[][] = [];
  let phrase: Token[] | undefined;
  for (let at = 0; at < tokens.length;) {
    const unit = at === box?.start ? undefined : unitAt(tokens, at);
    const isUnit = unit && !(box && at < box.start && unit.end > box.start);
    if (isUnit) units.push(unit.part);
    if (isUnit || at === box?.start) {
      at = isUnit ? unit.end : (box?.end as number);
      phrase = undefined;
      continue;
    }
    if (!phrase || tokens[at].afterBreak) phrases.push((phrase = []));
    phrase.push(tokens[at++]);
  }
  return phrases;
}

/** `12, Main St` and `Bolton Rd, NW` are one phrase each. */
function rejoinPhrases(phrases: Token[][]): Token[][] {
  if (phrases.length < 2) return phrases;
  const joined = [phrases[0]];
  for (const phrase of phrases.slice(1)) {
    const previous = joined[joined.length - 1];
    const isLoneNumber = previous.length === 1 && isHouseNumber(previous[0]) && !isHouseNumber(phrase[0]);
    const isDirection = phrase.length === 1 && phrase[0].is.direction && previous[previous.length - 1].is.type;
    const isSuffix = phrase[0].text === 'JR' && looksLikeStreet(phrase);
    if (!isLoneNumber && !isDirection && !isSuffix) joined.push(phrase);
    else for (const token of phrase) previous.push({ ...token, afterBreak: false });
  }
  return joined;
}

/** Where the house number stands in a phrase, or -1. */
function numberStart(phrase: readonly Token[]): number {
  if (phrase.length < 2) return -1;
  const [first, second] = phrase;
  // `42 ST` has no house number.
  if (phrase.length === 2 && second.is.endsStreet) return -1;
  if (isHouseNumber(first) || (first.is.cardinal && (phrase.length > 2 || !second.is.type))) return 0;
  if (phrase.length > 2 && isHouseNumber(second) && (MILE.test(first.text) || first.text.length === 1)) {
    return first.is.namesRoute || phrase[2].is.endsStreet ? -1 : 0;
  }
  for (let at = 1; at < phrase.length - 1; at++) {
    const before = phrase[at - 1];
    if (!isHouseNumber(phrase[at]) || introducesRoute(phrase, at - 1) || before.is.designator === '#') continue;
    if (!before.is.endsStreet && !phrase[at + 1].is.endsStreet && !isHouseNumber(phrase[at + 1])) return at;
  }
  return -1;
}

/** Where a house number of several words ends: `12 1/2`, `N71 W20455`, `11719 B`, `MILE 12`. */
function numberEnd(phrase: readonly Token[], start: number): number {
  let end = start + (phrase[start].hasDigit || phrase[start].is.cardinal ? 1 : 2);
  if (end + 1 >= phrase.length) return end;
  const { text, is, hasDigit } = phrase[end];
  const next = phrase[end + 1];
  if (hasDigit) {
    const isGrid = GRID_NUMBER.test(text) && /^[NSEW]\d* ?\d*$/.test(phrase[start].text);
    if (isGrid || (FRACTION.test(text) && !next.is.endsStreet)) end++;
  } else if (text.length === 1 && !is.direction && !is.namesRoute && text !== '&' && end + 2 < phrase.length) {
    const isInitial = next.text.length === 1 && !next.is.direction;
    if (!isInitial && !next.is.endsStreet && next.text !== 'AND' && text !== 'O' && text !== 'L') end++;
  }
  return end;
}

/** Where a unit without a designator begins, as in `GRAND AVE 600`; the length where there is none. */
function bareUnitStart(street: readonly Token[]): number {
  let start = street.length;
  while (start > street.length - 2 && isIdentifier(street[start - 1]) && start > 2) start--;
  if (start < street.length && street[start].is.direction) start++;
  if (start === street.length) return start;
  const typeAt = street[start - 1].is.direction ? start - 2 : start - 1;
  if (typeAt < 1 || !street[typeAt].is.type || introducesRoute(street, typeAt)) return street.length;
  // In `W AVENUE 26` and `OLD LOOP 410`, the number is the name.
  const isUnnamed = typeAt === 1 && street[0].is.direction !== '' && street[typeAt].is.type !== 'ST';
  return isUnnamed || /^(?:LOOP|SPUR|BYP)$/.test(street[typeAt].is.type) ? street.length : start;
}

/** The phrase that is most like a street: with a number and a type, else a number, else a type. */
function streetPhrase(phrases: readonly Token[][]): Token[] | undefined {
  let best: Token[] | undefined;
  let bestScore = 0;
  for (const phrase of phrases) {
    const start = numberStart(phrase);
    if (start === 0 && phrases.length === 1) return phrase;
    if (start <= 0 && isCareOf(textOf(phrase))) continue;
    const typed = looksLikeStreet(phrase) ? 2 : Number(hasStreetType(phrase));
    const isCrossing = phrase.some(({ text }) => text === '&') && phrase.some(({ hasDigit }) => hasDigit);
    const score = start === 0 ? 4 + typed : start > 0 && typed ? 3 + typed : typed || Number(isCrossing || start > 0);
    if (score > bestScore) [best, bestScore] = [phrase, score];
  }
  return best;
}

export function readLine(tokens: readonly Token[]): Line {
  const line: Line = {
    street_number: '',
    street_name: '',
    unit: '',
    unit_label: '',
    po_box: '',
    extra: '',
    canonical_number: '',
    canonical_street: '',
  };
  // `#12 Main St` begins with its house number.
  const isSigned = tokens[0]?.text === '#' && continuing(tokens, 2) && !tokens[2].hasDigit && !tokens[2].is.designator;
  const units: UnitPart[] = [];
  const phrases = rejoinPhrases(splitPhrases(isSigned ? tokens.slice(1) : tokens, line, units));
  const chosen = streetPhrase(phrases);
  const extras: string[] = [];
  let isPastStreet = false;
  for (const phrase of phrases) {
    if (phrase !== chosen) {
      const isUnit = phrase.length <= 2 && (isPastStreet ? phrase.some(isIdentifier) : phrase.every(isIdentifier));
      if (isUnit && chosen && !isCareOf(phrase[0].text)) units.push({ designator: '', id: unitId(phrase) });
      else extras.push(textOf(phrase));
      continue;
    }
    isPastStreet = true;
    const start = numberStart(phrase);
    const end = start < 0 ? 0 : numberEnd(phrase, start);
    if (start > 0) extras.push(textOf(phrase.slice(0, start)));
    if (start >= 0) {
      const number = phrase.slice(start, end);
      line.street_number = textOf(number);
      line.canonical_number = canonicalNumber(number);
    }
    let street = phrase.slice(end);
    const careOf = street.findIndex(({ text }, at) => at > 0 && (text === 'C/O' || text === 'ATTN'));
    if (careOf > 0) extras.push(textOf(street.splice(careOf)));
    const unitStart = bareUnitStart(street);
    if (unitStart < street.length) {
      units.push({ designator: '', id: unitId(street.slice(unitStart)) });
      street = street.slice(0, unitStart);
    }
    ({ written: line.street_name, canonical: line.canonical_street } = readStreet(street));
  }
  if (units.length > 0) ({ unit: line.unit, unit_label: line.unit_label } = joinUnits(units));
  if (extras.length > 0) line.extra = extras.join(', ');
  return line;
}
