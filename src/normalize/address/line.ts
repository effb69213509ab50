import { findBox } from './boxes.js';
import { canonicalNumber, readStreet } from './streets.js';
import { continuing, introducesRoute, isCareOf, isConjunction, isIdentifier, textOf, type Token } from './tokens.js';
import { splitStreetTail } from './street-tail.js';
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

export const isHouseNumber = (token: Token): boolean => (token.hasDigit ? HOUSE_NUMBER.test(token.text) : false);
const looksLikeStreet = (tokens: readonly Token[]): boolean =>
  tokens.some(({ is, text }) => is.endsStreet || is.namesRoute || text === 'BROADWAY');
const isCrossing = (tokens: readonly Token[]): boolean =>
  tokens.some(isConjunction) && tokens.some(({ hasDigit, is }) => hasDigit || is.ordinal);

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
    const [first] = phrase;
    const isLoneNumber = previous.length === 1 && isHouseNumber(previous[0]) && !isHouseNumber(first);
    const isDirection = first.is.direction && (phrase.length === 1 || /^[NS][EW]$/.test(first.text));
    const continues = isDirection
      ? previous[previous.length - 1].is.type
      : first.text === 'JR' && looksLikeStreet(phrase);
    if (isLoneNumber || continues) for (const token of phrase) previous.push(token);
    else joined.push(phrase);
  }
  return joined;
}

const BUILDING = /^(?:CENTER|CENTRE|CTR|PLAZA|PLZ|TOWERS?|SQUARE|SQ|PARK|PLACE)$/;

/** In `1 LARKMOOR CENTER 40 TARN ST`, the first number names the building. Otherwise 0. */
function numberAfterBuilding(phrase: readonly Token[]): number {
  for (let at = 3; at < phrase.length - 2; at++) {
    if (isHouseNumber(phrase[at]) && BUILDING.test(phrase[at - 1].text))
      return looksLikeStreet(phrase.slice(at + 2)) ? at : 0;
  }
  return 0;
}

/** Where the house number stands in a phrase, or -1. */
export function numberStart(phrase: readonly Token[]): number {
  if (phrase.length < 2) return -1;
  const [first, second] = phrase;
  // `42 ST` has no house number.
  if ((phrase.length === 2 && (second.is.type === 'ST' || second.is.type === 'AVE')) || isConjunction(second))
    return -1;
  if (isHouseNumber(first) || (first.is.cardinal && (phrase.length > 2 || !second.is.type)))
    return numberAfterBuilding(phrase);
  if (phrase.length > 2 && isHouseNumber(second) && (MILE.test(first.text) || first.text.length === 1)) {
    return first.is.namesRoute || phrase[2].is.endsStreet ? -1 : 0;
  }
  for (let at = 1; at < phrase.length - 1; at++) {
    const before = phrase[at - 1];
    if (!isHouseNumber(phrase[at]) || introducesRoute(phrase, at - 1) || before.is.designator === '#') continue;
    const next = phrase[at + 1];
    if (
      !before.is.endsStreet &&
      !next.is.endsStreet &&
      !isHouseNumber(next) &&
      !isConjunction(next) &&
      !isConjunction(before)
    )
      return at;
  }
  return -1;
}

/** Where a house number of several words ends: `12 1/2`, `N71 W20455`, `11719 B`, `MILE 12`. */
export function numberEnd(phrase: readonly Token[], start: number): number {
  let end = start + (phrase[start].hasDigit || phrase[start].is.cardinal ? 1 : 2);
  if (end + 1 >= phrase.length) return end;
  const { text, is, hasDigit } = phrase[end];
  const next = phrase[end + 1];
  if (hasDigit) {
    const isGrid = GRID_NUMBER.test(text) && /^[NSEW]\d* ?\d*$/.test(phrase[start].text);
    if (isGrid || (FRACTION.test(text) && !next.is.endsStreet)) end++;
  } else if (text.length === 1 && !is.direction && !is.namesRoute && text !== '&' && end + 2 < phrase.length) {
    const isInitial = (next.text.length === 1 && !next.is.direction) || /^\d+$/.test(next.text);
    if (!isInitial && !next.is.endsStreet && next.text !== 'AND' && text !== 'O' && text !== 'L') end++;
  }
  return end;
}

/** `RR 3` and `TARN STREET STATION` say how mail travels, and are no streets. */
const isPostal = (phrase: readonly Token[]): boolean =>
  phrase[phrase.length - 1].is.type === 'STA' || /\b(?:RR|HC|RURAL (?:ROUTE|RTE?)|RFD)\b|\bBOX$/.test(textOf(phrase));

/** The phrase that is most like a street: with a number and a type, else a number, else a type. */
function streetPhrase(phrases: readonly Token[][]): Token[] | undefined {
  let best: Token[] | undefined;
  let bestScore = 0;
  for (const phrase of phrases) {
    const start = numberStart(phrase);
    if (start === 0 && phrases.length === 1) return phrase;
    if (start <= 0 && isCareOf(textOf(phrase))) continue;
    if (start < 0 && isPostal(phrase)) continue;
    const typed = looksLikeStreet(phrase) || isCrossing(phrase) ? 2 : 0;
    const score = (start === 0 ? 3 : start > 0 ? 1.5 : 0) + typed;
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
    const { street, unit, extra } = splitStreetTail(phrase.slice(end), start >= 0);
    if (unit.length > 0) units.push({ designator: '', id: unitId(unit) });
    if (extra.length > 0) extras.push(textOf(extra));
    ({ written: line.street_name, canonical: line.canonical_street } = readStreet(street, start < 0));
  }
  if (units.length > 0) ({ unit: line.unit, unit_label: line.unit_label } = joinUnits(units));
  if (extras.length > 0) line.extra = extras.join(', ');
  return line;
}
