import { findBox, isBoxWord } from './boxes.js';
import { cityKey, spellCity } from './city-names.js';
import { stateCode } from './states.js';
import { continuing, introducesRoute, isCareOf, isIdentifier, textOf, type Token } from './tokens.js';
import { unitAt } from './units.js';
import { isKnownCity, splitZip, stateOfZip, wholeZip, zipInfo } from './zips.js';

/** The end of a whole address. Missing parts are ''. */
export interface Locality {
  city: string;
  state: string;
  /** As written, so it may be short or no ZIP at all. */
  zip: string;
  country: string;
  /** How many tokens stand before it. */
  start: number;
}

const MAX_NAME_WORDS = 5;
const COUNTRY = /^(?:USA?|U S A?|UNITED STATES(?: OF AMERICA)?)$/;

/** The first token of the longest phrase that ends at `end` and passes the test; `end` when none does. */
function longestBefore(tokens: readonly Token[], end: number, floor: number, test: (text: string) => boolean): number {
  let found = end;
  for (let start = end - 1; start >= Math.max(floor, end - MAX_NAME_WORDS) && !tokens[start].hasDigit; start--) {
    if (test(textOf(tokens.slice(start, end)))) found = start;
    if (tokens[start].afterBreak) break;
  }
  return found;
}

const stateStart = (tokens: readonly Token[], end: number): number =>
  longestBefore(tokens, end, 0, (text) => stateCode(text) !== '');

function zipStart(tokens: readonly Token[], end: number): number {
  const isDigits = (at: number) => at >= 0 && /^\d[\d-]*$/.test(tokens[at].text);
  if (!isDigits(end - 1)) return end;
  const isSplit = isDigits(end - 2) && tokens[end - 2].text.length === 5 && tokens[end - 1].text.length === 4;
  const start = end - (isSplit ? 2 : 1);
  const { text, afterBreak } = tokens[start];
  const isWhole = /^\d{5}(?:-?\d{4}|-\d{0,3})?$/.test(text);
  if (start === 0) return isWhole ? start : end;
  const before = tokens[start - 1];
  const state = stateStart(tokens, start);
  if (isWhole) {
    const isClaimed = isBoxWord(before) || introducesRoute(tokens, start - 1) || before.is.designator;
    return isClaimed && !afterBreak && !(state < start && stateOfZip(text.slice(0, 5))) ? end : start;
  }
  // `FL 300` is a floor and `CT 1204` a unit, unless a town of that state comes first.
  if (state === start || text.length < 3) return end;
  const code = stateCode(textOf(tokens.slice(state, start)));
  const followsCity = longestBefore(tokens, state, 0, (city) => isKnownCity(city, code)) < state;
  return followsCity || (tokens[state].afterBreak && text.length > 3) ? start : end;
}

interface Floor {
  /** The first token that can be part of the city: after every number, unit and box, and after a street's first word. */
  floor: number;
  /** The same for a city known by its name, which may directly follow a number that is not the first token. */
  namedFloor: number;
  /** What stands before `floor` is a whole street line. */
  isLineComplete: boolean;
}

function cityFloor(tokens: readonly Token[], end: number): Floor {
  const line = tokens.slice(0, end);
  let lineEnd = findBox(line)?.end ?? 0;
  let numberAt = -1;
  for (let at = 0; at < end; at++) {
    const unit = unitAt(line, at);
    // `STE GENEVIEVE` is a town.
    const isUnit = unit && (tokens[at].text !== 'STE' || isIdentifier(tokens[unit.end - 1]));
    if (isUnit) lineEnd = Math.max(lineEnd, unit.end);
    if (tokens[at].hasDigit) numberAt = at;
  }
  const from = (floor: number, isLineComplete: boolean) => ({ floor, namedFloor: floor, isLineComplete });
  if (numberAt < lineEnd) return from(lineEnd, lineEnd > 0);
  const next = continuing(line, numberAt + 1);
  if (!next || /(?:ST|ND|RD|TH)$/.test(tokens[numberAt].text)) return from(numberAt + 1, numberAt > 0);
  const afterName = numberAt + (next.is.direction && continuing(line, numberAt + 2) ? 3 : 2);
  if (numberAt === 0) return from(afterName, false);
  const { is, hasDigit } = tokens[numberAt - 1];
  const endsLine = hasDigit || is.endsStreet || is.direction || is.namesRoute;
  if (endsLine) return from(numberAt + (next.text === 'BUSINESS' ? 2 : 1), true);
  return { floor: afterName, namedFloor: numberAt + 1, isLineComplete: false };
}

/** Where the street ends by its own shape: after its last plain type, with any letter or direction that follows; or -1. */
function streetEnd(tokens: readonly Token[], end: number): number {
  const { floor, isLineComplete } = cityFloor(tokens, end);
  let after = end;
  while (after > floor && !tokens[after - 1].is.endsStreet) after--;
  // The second type in `MAIN ST ST ALBANS` is a saint.
  if (after > floor + 1 && after < end && tokens[after - 1].text === 'ST' && tokens[after - 2].is.endsStreet) after--;
  if (after > end || after === 0 || (after === floor && !isLineComplete && !tokens[after - 1].is.endsStreet)) return -1;
  if (after < end && tokens[after].text.length <= 2 && tokens[after].is.direction) after++;
  return after < end - 1 && /^[A-DF-M]$/.test(tokens[after].text) ? after + 1 : after;
}

const LARGE_CITY_ZIPS = 40;
const NAMED_FOR_A_PERSON = /^(?:WASHINGTON|HOUSTON|AUSTIN|CLEVELAND|COLUMBUS|JACKSON)$/;
const NO_CITY = /^(?:JR|SR|II|III|INC|LLC|LTD|PC)$/;

function cityStart(tokens: readonly Token[], end: number, state: string, zip: string): number {
  const isAnchored = state !== '' || zip !== '';
  const { floor, namedFloor } = cityFloor(tokens, end);
  if ((isAnchored ? namedFloor : floor) >= end) return end;
  const ownCity = cityKey(zipInfo(zip)?.city ?? '');
  const own = ownCity ? longestBefore(tokens, end, namedFloor, (text) => cityKey(spellCity(text)) === ownCity) : end;
  const last = tokens[end - 1];
  const mayBeCity = state ? !last.is.endsStreet || last.text === 'WAY' : !last.is.endsStreet && !last.is.direction;
  const known = () =>
    mayBeCity ? longestBefore(tokens, end, isAnchored ? namedFloor : floor, (text) => isKnownCity(text, state)) : end;

  const comma = tokens.findLastIndex((token, at) => token.afterBreak && at < end);
  const careOf = tokens.findLastIndex((token, at) => isCareOf(token.text) && at < end);
  if (careOf >= Math.max(comma, floor)) return own < end ? own : isAnchored ? known() : end;
  if (comma >= floor) {
    const phrase = tokens.slice(comma, end);
    const [{ is, text }] = phrase;
    const isDirection = is.direction !== '' && text.length <= 2 && own !== comma;
    if (isDirection && (phrase.length === 1 || text.length === 2 || known() === comma + 1)) return comma + 1;
    if (own === comma || known() === comma) return comma;
    if (!isAnchored && (floor === 0 || NO_CITY.test(text) || phrase.length > 2)) return end;
    if (!phrase.some((token, at) => at > 0 && token.is.endsStreet)) return comma;
  }

  const byShape = streetEnd(tokens, end);
  if (!isAnchored) {
    if (byShape >= 0) return byShape < end && known() <= byShape ? known() : end;
    // With no type to end the street, only a large city is told from the rest of its name.
    const isLarge = (text: string) => isKnownCity(text, '', LARGE_CITY_ZIPS);
    return floor > 1 && !last.is.type && !NAMED_FOR_A_PERSON.test(last.text)
      ? longestBefore(tokens, end, floor, isLarge)
      : end;
  }
  const byName = own < end ? own : known();
  if (byName < end) {
    // `RD UPPER ARLINGTON` is a town that the directory knows only in part.
    const between = byShape < 0 ? [] : tokens.slice(byShape, byName);
    // A street has one direction after its type, so a second is the town's.
    if (between.length === 1 && between[0].is.direction && tokens[byShape - 1].is.direction) return byShape;
    const isPartial = between.length === 1 && !between[0].is.direction && between[0].is.type !== 'EXT';
    return isPartial && (own === end || !between[0].is.type) ? byShape : byName;
  }
  if (byShape >= 0) return byShape;
  if (floor === 0) return tokens.slice(0, end).some(({ is }) => is.endsStreet) ? end : 0;
  const type = tokens.findIndex(({ is }, at) => at >= floor && at < end && is.type !== '');
  return type >= 0 ? type + 1 : state && floor < end ? end - 1 : end;
}

/** `CT`, `NE` and `WASHINGTON` end streets as well as addresses, so a state needs more than its spelling. */
function isState(tokens: readonly Token[], start: number, end: number, state: string, zip: string): boolean {
  const { is, text, afterBreak } = tokens[start];
  if (start === 0) return true;
  const zipState = stateOfZip(wholeZip(zip, state));
  const agreesWithZip = zipState === state;
  if (longestBefore(tokens, start, cityFloor(tokens, start).namedFloor, (city) => isKnownCity(city, state)) < start) {
    return !zipState || agreesWithZip || !is.type || afterBreak;
  }
  const isCode = end === start + 1 && text.length === 2;

  if (!isCode) {
    const followsStreet = tokens[start - 1].is.type !== '' || tokens[start - 1].hasDigit;
    const isCityToo = followsStreet && !agreesWithZip && isKnownCity(textOf(tokens.slice(start, end)), '');
    const follows = streetEnd(tokens, start);
    return !isCityToo && (afterBreak || (agreesWithZip && start > 1) || (follows >= 0 && follows < start));
  }
  const previous = tokens[start - 1];
  if (is.direction) return previous.is.endsStreet ? false : afterBreak || agreesWithZip;
  if (afterBreak) return true;
  if (is.designator) return zip.length === 5 && !previous.hasDigit && !previous.is.ordinal;
  if (is.type) return agreesWithZip && tokens.slice(0, start).some((token) => token.is.endsStreet);
  if (previous.is.designator || isBoxWord(previous) || introducesRoute(tokens, start - 1)) return agreesWithZip;
  return zip !== '' || (start > 2 && text !== 'LA');
}

/** Reads country, ZIP, state and city off the end of an address. */
export function readLocality(tokens: readonly Token[]): Locality {
  let end = longestBefore(tokens, tokens.length, 1, (text) => COUNTRY.test(text));
  const country = textOf(tokens.slice(end));

  const zipAt = zipStart(tokens, end);
  const zip = textOf(tokens.slice(zipAt, end));
  end = zipAt;
  const digits = splitZip(zip)?.zip ?? '';

  let state = '';
  let stateAt = stateStart(tokens, end);
  // The ZIP tells `KEY WEST VIRGINIA` from `WEST VIRGINIA`, and `MAIN ST W VA` from `W VA`.
  if (stateAt < end - 1 && stateCode(tokens[end - 1].text) === (stateOfZip(digits) || '?')) stateAt = end - 1;
  if (stateAt < end) {
    const code = stateCode(textOf(tokens.slice(stateAt, end)));
    if (isState(tokens, stateAt, end, code, digits)) [state, end] = [code, stateAt];
  }

  // Forms that ask for the state twice give `MEMPHIS TN, TN`; `NEW YORK, NY` is no such case.
  const againAt = state && tokens[end].afterBreak ? stateStart(tokens, end) : end;
  if (againAt < end && stateCode(textOf(tokens.slice(againAt, end))) === state) {
    const isCity = (text: string) => isKnownCity(text, state);
    if (longestBefore(tokens, end, 0, isCity) === end && longestBefore(tokens, againAt, 1, isCity) < againAt)
      end = againAt;
  }

  const start = cityStart(tokens, end, state || stateOfZip(digits), wholeZip(digits, state) || digits);
  const isStateFirst =
    !state && end - start > 1 && tokens[start].text === stateOfZip(digits) && tokens[start].text !== 'LA';
  if (isStateFirst) state = tokens[start].text;
  return { city: textOf(tokens.slice(start + Number(isStateFirst), end)), state, zip, country, start };
}
