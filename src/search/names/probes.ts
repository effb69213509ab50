import {
  firstKeyOf,
  initialBit,
  KEYS_PER_WORD,
  lastSpelling,
  spelling,
  START_LETTERS,
  startBit,
  UNPAIRED,
} from '../../pipeline/publish/names/keys.js';
import { isInitial, type NamedKind } from '../../pipeline/publish/names/words.js';
import { COSTS, type Reading, type Term } from './terms.js';
import type { Entry, Vocabulary } from './vocabulary.js';

type Range = [first: number, last: number];

/** The ranges of pair keys under which the names that fit a reading are filed. */
export interface Probes {
  ranges: Range[];
  /** For names that are not filed by pairs: LIKE patterns, of which `names` must match one from each list. */
  sieves: string[][];
  /** How many entities the rarest word could bring. */
  entities: number;
}

/** Of the pairs in which neither word is as typed, this many of the likeliest are tried. */
const DOUBTFUL_PAIRS = { strict: 6, loose: 300 };
/** A half-typed word with more completions than this is not the one to look names up by, if there is another. */
const FEW_COMPLETIONS = 12;
const SIEVES = 2;

export function probesOf(kind: NamedKind, vocabulary: Vocabulary, { terms, loose }: Reading): Probes {
  const major = terms.filter((term) => !term.minor);
  const rarest = (major.length > 0 ? major : terms)
    .map((term) => leadOf(vocabulary, term, major.length === 1 ? Infinity : FEW_COMPLETIONS))
    .sort((a, b) => a.entities - b.entities);
  const initials = terms.filter((term) => isInitial(term.word));
  const byInitial = kind === 'person' && !loose && major.length === 1 && initials.length === 1;
  const ranges: Range[] = [];

  for (const [at, entry] of byInitial ? rarest[0].entries.entries() : []) {
    if (at === 0 || mayStandBeside(entry, initials[0].word)) ranges.push(prefixRange(entry, initials[0].word));
  }
  // A name may lack one word of three, so each pair of the three rarest is tried.
  const three = rarest.slice(0, 3).map(({ term }) => term);
  three.forEach((a, at) => three.slice(at + 1).forEach((b) => addPairs(ranges, a, b, loose)));

  const mayLackOne = loose && rarest.length > 2;
  const everyName = major.length < 2 && !byInitial;
  let sifts = everyName;
  for (const { entries } of rarest.slice(0, mayLackOne ? 2 : 1)) {
    for (const entry of entries) {
      const hasUnpaired = (entry.initials & initialBit(UNPAIRED)) !== 0;
      if (!hasUnpaired && !everyName && entry !== entries[0]) continue;
      sifts ||= hasUnpaired;
      const key = firstKeyOf(entry.word);
      ranges.push([key + UNPAIRED, key + (everyName ? KEYS_PER_WORD - 1 : UNPAIRED)]);
    }
  }
  const [{ entities }] = rarest;
  if (!sifts) return { ranges: coalesced(ranges), sieves: [], entities };

  const needed = rarest.slice(1).map(({ term }) => term);
  if (major.length === 1)
    needed.push(...terms.filter((term) => term.minor && (kind === 'person' || isInitial(term.word))));
  // A name that lacks only one word has the second or the third rarest.
  const sieves = mayLackOne ? [needed.slice(0, 2).flatMap(patternsOf)] : needed.slice(0, SIEVES).map(patternsOf);
  return { ranges: coalesced(ranges), sieves, entities };
}

/** The words by which a term could lead a search, and how many entities they would bring. */
function leadOf(vocabulary: Vocabulary, term: Term, most: number): { term: Term; entries: Entry[]; entities: number } {
  const completions = term.last ? vocabulary.completions(term.word, most + 1) : [];
  const entries = term.alternatives.map(({ entry }) => entry).concat(completions);
  const entities = entries.reduce((total, entry) => total + entry.entities, 0);
  return { term, entries, entities: completions.length > most ? Number.MAX_SAFE_INTEGER : entities };
}

function prefixRange({ word }: Entry, prefix: string): Range {
  const key = firstKeyOf(word);
  return [key + spelling(prefix), key + lastSpelling(prefix)];
}

function pairRange(a: Entry, b: Entry): Range {
  const key = firstKeyOf(a.word) + spelling(b.word);
  return [key, key];
}

/** False if no name has both this word and one that begins so. */
function mayStandBeside({ initials, starts }: Entry, prefix: string): boolean {
  const spelt = spelling(prefix);
  return (initials & initialBit(spelt)) !== 0 && (prefix.length < START_LETTERS || (starts & startBit(spelt)) !== 0);
}

const mayPair = (a: Entry, b: Entry): boolean => mayStandBeside(a, b.word) && mayStandBeside(b, a.word);

function addPairs(ranges: Range[], a: Term, b: Term, loose: boolean): void {
  const [first, second] = a.last ? [b, a] : [a, b];
  const [{ entry: firstTyped }, ...firstOthers] = first.alternatives;
  const [{ entry: secondTyped }, ...secondOthers] = second.alternatives;
  // The words as typed are always tried, since the vocabulary can lag a moment behind a publish.
  ranges.push(
    second.prefixCost === undefined ? pairRange(firstTyped, secondTyped) : prefixRange(firstTyped, second.word),
  );
  if (first.prefixCost !== undefined) ranges.push(prefixRange(secondTyped, first.word));
  for (const { entry } of firstOthers) {
    if (second.last ? mayStandBeside(entry, second.word) : mayPair(entry, secondTyped)) {
      ranges.push(second.last ? prefixRange(entry, second.word) : pairRange(entry, secondTyped));
    }
  }
  for (const { entry } of secondOthers) if (mayPair(entry, firstTyped)) ranges.push(pairRange(entry, firstTyped));

  const most = DOUBTFUL_PAIRS[loose ? 'loose' : 'strict'];
  const [left, right] = [firstOthers, secondOthers].map((others) =>
    others
      .map(({ entry, cost }) => ({ entry, weight: entry.entities / (1 << (cost / COSTS.nickname)) }))
      .sort((x, y) => y.weight - x.weight)
      .slice(0, most),
  );
  const pairs: { x: Entry; y: Entry; weight: number }[] = [];
  for (const x of left)
    for (const y of right)
      if (mayPair(x.entry, y.entry)) pairs.push({ x: x.entry, y: y.entry, weight: x.weight * y.weight });
  for (const { x, y } of pairs.sort((p, q) => q.weight - p.weight).slice(0, most)) ranges.push(pairRange(x, y));
}

function patternsOf({ word, alternatives, prefixCost }: Term): string[] {
  const patterns = prefixCost === undefined ? [] : [`% ${word}%`];
  for (const { entry } of alternatives)
    if (prefixCost === undefined || !entry.word.startsWith(word)) patterns.push(`% ${entry.word} %`);
  return patterns;
}

function coalesced(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const range of ranges.sort((a, b) => a[0] - b[0])) {
    const before = merged.at(-1);
    if (before && range[0] <= before[1]) before[1] = Math.max(before[1], range[1]);
    else merged.push(range);
  }
  return merged;
}
