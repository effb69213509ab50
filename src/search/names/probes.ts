import { firstKeyOf, KEYS_PER_WORD, lastSpelling, spelling, UNPAIRED } from '../../pipeline/publish/names/keys.js';
import { isInitial, type NamedKind } from '../../pipeline/publish/names/words.js';
import { COSTS, type Reading, type Term } from './terms.js';
import type { Vocabulary } from './vocabulary.js';

/** The ranges of pair keys under which the names that fit a reading are filed. */
export interface Probes {
  ranges: [first: number, last: number][];
  /** For names that are not filed by pairs: LIKE patterns, of which `names` must match one from each list. */
  sieves: string[][];
}

/** Of the pairs in which neither word is as typed, this many of the likeliest are tried. */
const DOUBTFUL_PAIRS = { strict: 6, loose: 300 };
/** A half-typed word with more completions than this is not the one to look names up by. */
const FEW_COMPLETIONS = 12;
const SIEVES = 2;

export function probesOf(kind: NamedKind, vocabulary: Vocabulary, { terms, loose }: Reading): Probes {
  const major = terms.filter((term) => !term.minor);
  const rarest = (major.length > 0 ? major : terms)
    .map((term) => ({ term, ...wordsOf(vocabulary, term) }))
    .sort((a, b) => a.entities - b.entities);
  const ranges: Probes['ranges'] = [];
  const initials = terms.filter((term) => isInitial(term.word));
  const byInitial = kind === 'person' && !loose && major.length === 1 && initials.length === 1;

  if (byInitial) {
    for (const word of rarest[0].words) ranges.push(prefixRange(word, initials[0].word));
  } else if (rarest.length > 1) {
    // A name may lack one word of three, so each pair of the three rarest is tried.
    const three = rarest.slice(0, 3).map(({ term }) => term);
    three.forEach((a, at) => three.slice(at + 1).forEach((b) => ranges.push(...pairRanges(vocabulary, a, b, loose))));
  }
  const mayLackOne = loose && rarest.length > 2;
  const wholeWords = major.length < 2 && !byInitial;
  for (const { words } of rarest.slice(0, mayLackOne ? 2 : 1)) {
    for (const key of words.map(firstKeyOf))
      ranges.push([key + UNPAIRED, key + (wholeWords ? KEYS_PER_WORD - 1 : UNPAIRED)]);
  }

  const needed = rarest.slice(1).map(({ term }) => term);
  if (major.length === 1)
    needed.push(...terms.filter((term) => term.minor && (kind === 'person' || isInitial(term.word))));
  // A name that lacks only one word has the second or the third rarest.
  const sieves = mayLackOne ? [needed.slice(0, 2).flatMap(patternsOf)] : needed.slice(0, SIEVES).map(patternsOf);
  return { ranges: coalesced(ranges), sieves };
}

/** The words by which a term could lead a search, and how many entities they would bring. */
function wordsOf(vocabulary: Vocabulary, term: Term): { words: string[]; entities: number } {
  const completions = term.last ? vocabulary.completions(term.word, FEW_COMPLETIONS + 1) : [];
  const words = [...term.alternatives.keys(), ...completions.map(({ word }) => word)];
  const entities = words.reduce((total, word) => total + vocabulary.count(word), 0);
  return { words, entities: completions.length > FEW_COMPLETIONS ? Number.MAX_SAFE_INTEGER : entities };
}

function prefixRange(word: string, prefix: string): [number, number] {
  const key = firstKeyOf(word);
  return [key + spelling(prefix), key + lastSpelling(prefix)];
}

function pairRanges(vocabulary: Vocabulary, a: Term, b: Term, loose: boolean): Probes['ranges'] {
  const ranges: Probes['ranges'] = [];
  const pair = (word: string, other: string) => {
    const key = firstKeyOf(word) + spelling(other);
    ranges.push([key, key]);
  };
  const [first, second] = a.last ? [b, a] : [a, b];
  for (const word of first.alternatives.keys()) {
    if (second.last) ranges.push(prefixRange(word, second.word));
    else pair(word, second.word);
  }
  for (const word of second.alternatives.keys()) if (word !== second.word) pair(word, first.word);
  if (first.prefixCost !== undefined) ranges.push(prefixRange(second.word, first.word));
  if (second.prefixCost !== undefined) ranges.push(prefixRange(first.word, second.word));

  const doubts = (term: Term) =>
    [...term.alternatives]
      .slice(1)
      .map(([word, cost]) => ({ word, weight: vocabulary.count(word) * 2 ** (-cost / COSTS.nickname) }));
  const most = DOUBTFUL_PAIRS[loose ? 'loose' : 'strict'];
  const [left, right] = [first, second].map((term) =>
    doubts(term)
      .sort((x, y) => y.weight - x.weight)
      .slice(0, most),
  );
  const pairs = left.flatMap((x, at) =>
    right.slice(0, Math.ceil(most / (at + 1))).map((y) => ({ x, y, weight: x.weight * y.weight })),
  );
  for (const { x, y } of pairs.sort((p, q) => q.weight - p.weight).slice(0, most)) pair(x.word, y.word);
  return ranges;
}

function patternsOf({ word, alternatives, prefixCost }: Term): string[] {
  const whole = [...alternatives.keys()].filter((other) => prefixCost === undefined || !other.startsWith(word));
  return [...(prefixCost === undefined ? [] : [`% ${word}%`]), ...whole.map((other) => `% ${other} %`)];
}

function coalesced(ranges: Probes['ranges']): Probes['ranges'] {
  const merged: Probes['ranges'] = [];
  for (const range of ranges.sort((a, b) => a[0] - b[0])) {
    const before = merged.at(-1);
    if (before && range[0] <= before[1]) before[1] = Math.max(before[1], range[1]);
    else merged.push(range);
  }
  return merged;
}
