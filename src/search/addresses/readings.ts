import { boxLine, findBox } from '../../normalize/address/boxes.js';
import { spellCity } from '../../normalize/address/city-names.js';
import { isHouseNumber, numberEnd, numberStart } from '../../normalize/address/line.js';
import { ordinalOf } from '../../normalize/address/lexicon.js';
import { canonicalNumber, respellRoutes } from '../../normalize/address/streets.js';
import { isIdentifier, tokenize, type Token } from '../../normalize/address/tokens.js';
import { joinUnits, unitAt, unitId, type UnitPart } from '../../normalize/address/units.js';
import { COSTS } from '../names/terms.js';
import type { Streets } from './streets.js';

const MAX_WORDS = 24;
const MIN_SHORTENED_LENGTH = 3;

/** One typed word, and what it may stand for. */
export interface Term {
  word: string;
  /** Whole words, with their costs. */
  alternatives: Map<string, number>;
  /** The cost of any word that begins with this one. */
  prefixCost: number;
}

/** One way to understand a query. The house number and unit are '' where it has none. */
export interface Reading {
  number: string;
  unit: string;
  words: Token[];
  /** Something was typed after the last word, so it is not half typed. */
  isFinished: boolean;
}

/** Takes out the box and the unit. */
function withoutUnits(typed: Token[]): Reading {
  const box = findBox(typed);
  const units: UnitPart[] = [];
  let words: Token[] = [];
  for (let at = 0; at < typed.length;) {
    const unit = at === box?.start ? undefined : unitAt(typed, at);
    // `FL 33101` is a state and a ZIP, and a word alone may be a street's.
    const isUnit = unit && isIdentifier(typed[unit.end - 1]) && !(typed[at].text === 'FL' && unit.part.id.length > 2);
    const isFloor = unit?.part.designator === 'FL' && typed[at].text !== 'FL';
    if (unit && (isUnit || isFloor)) units.push(unit.part);
    if (unit && (isUnit || isFloor)) at = unit.end;
    else if (at === box?.start) at = box.end;
    else words.push(typed[at++]);
  }
  const { unit } = joinUnits(units);
  const isFinished = words.at(-1) !== typed.at(-1);
  if (!box || numberStart(words) === 0) return { number: '', unit, words, isFinished };
  const line = tokenize(boxLine(box.value));
  words = [...line.slice(0, -1), ...words];
  return { number: line[line.length - 1].text, unit, words, isFinished };
}

/** `CR 12` as `COUNTY RD 12`, and without what no address holds: the +4 of a ZIP, a country, a unit not yet typed. */
function respelled(words: readonly Token[]): Token[] {
  const text = words.map(({ text: word, is }, at) => (is.endsStreet && words[at + 1]?.hasDigit ? is.type : word));
  return tokenize(
    respellRoutes(text.join(' '))
      .replace(/\b(\d{5})(?:-\d{0,4}|\d{4}| \d{4})\b/, '$1')
      .replace(/(?<=\S) (?:USA|UNITED STATES|#|APT|SUITE|UNIT)$/, '')
      .replaceAll('&', 'AND'),
  );
}

/** The plain readings of a query, and those to try when they find nothing. */
export function readingsOf(query: string): { plain: Reading[]; doubtful: Reading[] } {
  const typed = withoutUnits(tokenize(query).slice(0, MAX_WORDS));
  const asWords = { ...typed, words: respelled(typed.words) };
  const { words } = typed;
  if (typed.number || words.length === 0) return { plain: [asWords], doubtful: [] };

  const isNumbered = isHouseNumber(words[0]) || numberStart(words) === 0;
  const end = numberStart(words) === 0 ? numberEnd(words, 0) : words[1]?.text.includes('/') ? 2 : 1;
  const numbered = (count: number) => ({
    ...typed,
    number: canonicalNumber(words.slice(0, count)),
    words: respelled(words.slice(count)),
  });
  const likeliest = isNumbered ? numbered(end) : asWords;
  // An identifier among the words may be a unit with no designator, or a house number put last.
  const doubtful = likeliest.words.flatMap((word, at) => {
    if (!isIdentifier(word) || (isNumbered && typed.unit)) return [];
    const part = isNumbered ? { unit: unitId([word]) } : { number: canonicalNumber([word]) };
    return [{ ...likeliest, ...part, words: likeliest.words.toSpliced(at, 1) }];
  });
  if (isNumbered && end > 1) doubtful.push(numbered(1));
  // `05401` and `42 ST` begin with no house number.
  return { plain: isNumbered ? [likeliest, asWords] : [asWords], doubtful: doubtful.slice(0, 3) };
}

/** With a space taken out, where that gives a known word: `LAKE SHORE` for `LAKESHORE`. */
export function joinedReadings(streets: Streets, reading: Reading): Reading[] {
  return reading.words.slice(1).flatMap((word, at) => {
    const joined = reading.words[at].text + word.text;
    return streets.withWord(joined).length > 0
      ? [{ ...reading, words: reading.words.toSpliced(at, 2, ...tokenize(joined)) }]
      : [];
  });
}

export function termOf(streets: Streets, { text, is, hasDigit }: Token, isLast: boolean, mostTypos: 1 | 2): Term {
  const alternatives = new Map<string, number>([[text, COSTS.exact]]);
  const offer = (word: string, cost: number) => {
    if (word && !alternatives.has(word)) alternatives.set(word, cost);
  };
  for (const standard of [is.type, is.direction, is.inName, spellCity(text)]) offer(standard, COSTS.exact);
  const digits = is.ordinal || /^\d+(?=(?:ST|ND|RD|TH)?$)/.exec(text)?.[0];
  if (digits) offer(ordinalOf(digits), digits === text ? COSTS.reworded : COSTS.exact);
  if (digits === text && text.length === 4) offer(`0${text}`, COSTS.reworded);
  if (!hasDigit) {
    for (const edits of [1, 2] as const) {
      if (edits > mostTypos || text.length < 2 * edits + 1) break;
      for (const { word } of streets.phrases.vocabulary.near(text, edits)) {
        const isCompletion = isLast && word.startsWith(text);
        if (word.length > 3 && !isCompletion) offer(word, edits === 1 ? COSTS.typo : COSTS.twoTypos);
      }
    }
  }
  const isShortened = text.length >= MIN_SHORTENED_LENGTH && !hasDigit && !is.endsStreet;
  return { word: text, alternatives, prefixCost: isLast ? COSTS.unfinished : isShortened ? COSTS.shortened : Infinity };
}
