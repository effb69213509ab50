import { findBox, isBoxWord } from './boxes.js';
import { cityKey, spellCity } from './city-names.js';
import { stateCode } from './states.js';
import { introducesRoute, isIdentifier, textOf, type Token } from './tokens.js';
import { unitAt } from './units.js';
import { isKnownCity, splitZip, stateOfZip, zipInfo } from './zips.js';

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

/** The first token that can be part of the city: after every number, unit and box, and after a street's first word. */
function cityFloor(tokens: readonly Token[], end: number): number {
  const line = tokens.slice(0, end);
  let floor = findBox(line)?.end ?? 0;
  for (let at = 0; at < end; at++) {
    const { hasDigit, is } = tokens[at];
    const unit = unitAt(line, at);
    if (unit && (isIdentifier(tokens[unit.end - 1]) || !unit.part.id || is.designator !== 'STE')) {
      floor = Math.max(floor, unit.end);
    }
    if (hasDigit) floor = Math.max(floor, at + 1);
  }
  const followsHouseNumber =
    floor === 1 && end > 1 && !tokens[1].afterBreak && !/(?:ST|ND|RD|TH)$/.test(tokens[0].text);
  return followsHouseNumber ? 2 : floor;
}

/** Where the street ends by its own shape: after its last plain type, with any letter or direction that follows. */
function streetEnd(tokens: readonly Token[], floor: number, end: number): number {
  let after = end;
  while (after > floor && !tokens[after - 1].is.endsStreet) after--;
  // The second type in `MAIN ST ST ALBANS` is a saint.
  if (after > floor + 1 && after < end && tokens[after - 1].text === 'ST' && tokens[after - 2].is.endsStreet) after--;
  if (after === 0 || !(tokens[after - 1].is.endsStreet || (after > 2 && tokens[after - 1].hasDigit))) {
    return floor > 2 ? floor : -1;
  }
  const next: Token | undefined = tokens[after];
  return after < end && next.text.length <= 2 && (next.is.direction || next.text.length === 1) ? after + 1 : after;
}

function cityStart(tokens: readonly Token[], end: number, state: string, zip: string): number {
  const floor = cityFloor(tokens, end);
  if (floor >= end) return end;
  const ownCity = cityKey(zipInfo(zip.slice(0, 5))?.city ?? '');
  const own = ownCity ? longestBefore(tokens, end, floor, (text) => cityKey(spellCity(text)) === ownCity) : end;
  const anchored = state !== '' || zip !== '';
  const known = () => longestBefore(tokens, end, floor, (text) => isKnownCity(text, state));

  const comma = tokens.findLastIndex((token, at) => token.afterBreak && at < end);
  if (comma >= floor) {
    const phrase = tokens.slice(comma, end);
    const { is, text } = phrase[0];
    if (is.direction && text.length <= 2 && (phrase.length === 1 || known() === comma + 1)) return comma + 1;
    if (own === comma || !phrase.some((token, at) => at > 0 && token.is.endsStreet) || known() === comma) {
      return text === 'C/O' || text === 'ATTN' ? known() : comma;
    }
  }

  const byShape = streetEnd(tokens, floor, end);
  if (!anchored) return byShape >= 0 && byShape < end && known() <= byShape ? known() : end;
  const byName = own < end ? own : known();
  if (byName < end) {
    // `RD UPPER ARLINGTON` is a town that the directory knows only in part.
    const between = byShape < 0 ? [] : tokens.slice(byShape, byName);
    const isPartial = between.length === 1 && !between[0].is.direction && between[0].is.type !== 'EXT';
    return isPartial && (own === end || !between[0].is.type) ? byShape : byName;
  }
  if (byShape >= 0) return byShape;
  if (floor === 0) return tokens.slice(0, end).some(({ is }) => is.endsStreet) ? end : 0;
  const type = tokens.findIndex(({ is }, at) => at >= floor && at < end && is.type !== '');
  return type >= 0 ? type + 1 : state && end > floor ? end - 1 : end;
}

/** `CT`, `NE` and `WASHINGTON` end streets as well as addresses, so a state needs more than its spelling. */
function isState(tokens: readonly Token[], start: number, end: number, state: string, zip: string): boolean {
  const { is, text, afterBreak } = tokens[start];
  if (start === 0) return true;
  if (longestBefore(tokens, start, cityFloor(tokens, start), (city) => isKnownCity(city, state)) < start) {
    return !zip || !is.type || afterBreak || stateOfZip(zip.slice(0, 5)) === state;
  }
  const isCode = end === start + 1 && text.length === 2;
  const agreesWithZip = zip !== '' && stateOfZip(zip.slice(0, 5)) === state;
  if (!isCode) {
    const followsStreet = tokens[start - 1].is.type !== '' || tokens[start - 1].hasDigit;
    const isCityToo = followsStreet && !agreesWithZip && isKnownCity(textOf(tokens.slice(start, end)), '');
    const follows = streetEnd(tokens, cityFloor(tokens, start), start);
    return !isCityToo && (afterBreak || (agreesWithZip && start > 1) || (follows >= 0 && follows < start));
  }
  const previous = tokens[start - 1];
  if (is.direction) return previous.is.endsStreet ? false : afterBreak || agreesWithZip;
  if (afterBreak) return true;
  if (is.type || is.designator) return agreesWithZip && tokens.slice(0, start).some((token) => token.is.endsStreet);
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

  let state = '';
  let stateAt = stateStart(tokens, end);
  // The ZIP tells `KEY WEST VIRGINIA` from `WEST VIRGINIA`, and `MAIN ST W VA` from `W VA`.
  if (stateAt < end - 1 && stateCode(tokens[end - 1].text) === (stateOfZip(zip.slice(0, 5)) || '?')) stateAt = end - 1;
  if (stateAt < end) {
    const code = stateCode(textOf(tokens.slice(stateAt, end)));
    if (isState(tokens, stateAt, end, code, zip)) [state, end] = [code, stateAt];
  }

  const start = cityStart(tokens, end, state || stateOfZip(splitZip(zip)?.zip ?? ''), zip);
  return { city: textOf(tokens.slice(start, end)), state, zip, country, start };
}
