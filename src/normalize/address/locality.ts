import { isBoxWord } from './boxes.js';
import { spellCity } from './city-names.js';
import { cityFloor, cityStart, longestBefore, streetEnd } from './city-start.js';
import { stateCode } from './states.js';
import { introducesRoute, textOf, type Token } from './tokens.js';
import { isKnownCity, splitZip, stateOfZip, wholeZip, zipInfo } from './zips.js';

/** The end of a whole address. Missing parts are ''. */
export interface Locality {
  city: string;
  state: string;
  /** As written, so it may be short or no ZIP at all. */
  zip: string;
  /** A country, or a county or a misspelt state after the city. */
  extra: string;
  /** How many tokens stand before it. */
  start: number;
}

const COUNTRY = /^(?:USA?|U S A?|UNITED STATES(?: OF AMERICA)?)$/;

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

/** Where a last phrase begins that stands after the town: `CHICAGO, COOK COUNTY`. Otherwise `end`. */
function asideStart(tokens: readonly Token[], end: number, zip: string): number {
  const comma = tokens.findLastIndex((token, at) => token.afterBreak && at < end);
  if (comma < 1 || tokens.slice(comma, end).some(({ hasDigit }) => hasDigit)) return end;
  const isOwn = (text: string) => spellCity(text) === zipInfo(zip)?.city;
  const townAt = longestBefore(tokens, comma, 1, isOwn);
  const followsTown = townAt < comma && tokens[townAt].afterBreak && longestBefore(tokens, end, comma, isOwn) === end;
  return followsTown || (tokens[end - 1].text === 'COUNTY' && comma < end - 1) ? comma : end;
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

  const asideAt = asideStart(tokens, end, digits);
  const extra = [textOf(tokens.slice(asideAt, end)), country].filter(Boolean).join(', ');
  end = asideAt;

  const start = cityStart(tokens, end, state || stateOfZip(digits), wholeZip(digits, state) || digits);
  const isStateFirst =
    !state && end - start > 1 && tokens[start].text === stateOfZip(digits) && tokens[start].text !== 'LA';
  if (isStateFirst) state = tokens[start].text;
  return { city: textOf(tokens.slice(start + Number(isStateFirst), end)), state, zip, extra, start };
}
