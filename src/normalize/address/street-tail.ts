import { introducesRoute, isCareOf, isConjunction, isIdentifier, type Token } from './tokens.js';

/** Words that go on a street's name after its type. */
const QUALIFIER = /^(?:BUSINESS|BUS|ALT|ALTERNATE|CONNECTOR|FRONTAGE|ACCESS|SERVICE|CUTOFF|OF|DE|DEL|AT)$/;
/** After these, `ST` is a saint. */
const BEFORE_SAINT = /^(?:MT|MOUNT|OLD|NEW|PORT|LAKE|BAY|RUE|VIA|PLAZA|LITTLE|GRAND|SAULT)$/;

/** Where an identifier without a designator begins, as in `GRAND AVE 600`; the length where there is none. */
function bareUnitStart(words: readonly Token[]): number {
  let start = words.length;
  while (start > Math.max(2, words.length - 2) && isIdentifier(words[start - 1])) start--;
  if (start < words.length && words[start].is.direction) start++;
  if (start === words.length) return start;
  const lastAt = words[start - 1].is.direction ? start - 2 : start - 1;
  const { type, ownsRoads } = words[lastAt].is;
  if (lastAt < 1 || words[lastAt].hasDigit || isConjunction(words[lastAt]) || introducesRoute(words, lastAt))
    return words.length;
  // In `W AVENUE 26`, `OLD LOOP 410` and `N OLD 41`, the number is the name.
  const isUnnamed = lastAt === 1 && words[0].is.direction !== '' && (type === 'AVE' || type === 'RD');
  const isName = type ? isUnnamed || /^(?:LOOP|SPUR|BYP)$/.test(type) : ownsRoads || !/^\d{3}/.test(words[start].text);
  return isName || words[lastAt].text === 'OLD' ? words.length : start;
}

/** Where a word and a number begin after any type, as in `LARKMOOR PARK TOWER 5`; the length where they do not. */
function labelledUnitStart(words: readonly Token[]): number {
  const start = words.length - 2;
  if (start < 2 || !words[start + 1].hasDigit || !words[start - 1].is.type) return words.length;
  const { is } = words[start];
  return is.type || is.direction || is.namesRoute ? words.length : start;
}

/** Where words that are no part of the street begin, after its last plain type and any direction. */
function tailStart(words: readonly Token[]): number {
  const quadrantAt = words.findIndex(
    ({ is }, at) => at > 1 && is.direction.length === 2 && words[at - 1].is.endsStreet,
  );
  if (quadrantAt > 0 && !words.some(isConjunction)) return quadrantAt + 1;
  const typeAt = words.findLastIndex(({ is }) => is.endsStreet);
  if (typeAt < 0) return labelledUnitStart(words);
  if (typeAt < 1 || typeAt === words.length - 1 || introducesRoute(words, typeAt)) return words.length;
  const name = words[typeAt - 1];
  const isSaint = words[typeAt].text === 'ST' && BEFORE_SAINT.test(name.text);
  if (isSaint || (typeAt === 1 && name.is.direction) || words.some(isConjunction)) return words.length;
  const start = typeAt + (words[typeAt + 1].is.direction ? 2 : 1);
  const tail = words.slice(start);
  return tail.every(({ is }) => is.type || is.direction) || QUALIFIER.test(tail[0].text) ? words.length : start;
}

/** Parts a street from what follows it without a comma. One word or a number may be a unit, so it stays in the key. */
export function splitStreetTail(words: Token[], isNumbered: boolean): Record<'street' | 'unit' | 'extra', Token[]> {
  const careOfAt = words.findIndex(({ text }, at) => at > 1 && text.length >= 3 && isCareOf(text));
  const extra = careOfAt < 0 ? [] : words.splice(careOfAt);
  const tail = words.splice(Math.min(isNumbered ? tailStart(words) : words.length, bareUnitStart(words)));
  const isUnit = tail.length === 1 || tail.some(isIdentifier);
  return isUnit ? { street: words, unit: tail, extra } : { street: words, unit: [], extra: tail.concat(extra) };
}
