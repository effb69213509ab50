import { findBox } from './boxes.js';
import { cityKey, spellCity } from './city-names.js';
import { lexemeOf } from './lexicon.js';
import { continuing, isCareOf, isIdentifier, textOf, type Token } from './tokens.js';
import { unitAt } from './units.js';
import { isKnownCity, zipInfo } from './zips.js';

const MAX_NAME_WORDS = 5;

/** The first token of the longest phrase that ends at `end` and passes the test; `end` when none does. */
export function longestBefore(
  tokens: readonly Token[],
  end: number,
  floor: number,
  test: (text: string) => boolean,
): number {
  let found = end;
  for (let start = end - 1; start >= Math.max(floor, end - MAX_NAME_WORDS) && !tokens[start].hasDigit; start--) {
    if (test(textOf(tokens.slice(start, end)))) found = start;
    if (tokens[start].afterBreak) break;
  }
  return found;
}

interface Floor {
  /** The first token that can be part of the city: after every number, unit and box, and after a street's first word. */
  floor: number;
  /** The same for a city known by its name, which may directly follow a number that is not the first token. */
  namedFloor: number;
  /** What stands before `floor` is a whole street line. */
  isLineComplete: boolean;
}

export function cityFloor(tokens: readonly Token[], end: number): Floor {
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
export function streetEnd(tokens: readonly Token[], end: number): number {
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

/** Where the city begins among the tokens before `end`; `end` when there is none. */
export function cityStart(tokens: readonly Token[], end: number, state: string, zip: string): number {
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
    if (!isAnchored && last.is.endsStreet) return end;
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
  // However the rest is shortened, `W BLOOMFLD` keeps its direction in a ZIP of West Bloomfield.
  const ownDirection = lexemeOf(zipInfo(zip)?.city.split(' ')[0] ?? '').direction;
  if (
    own === end &&
    ownDirection &&
    byShape > floor &&
    byShape < end &&
    tokens[byShape - 1].is.direction === ownDirection
  )
    return byShape - 1;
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
