import { normalizeBillNumber } from '../../normalize/bill-number.js';
import { TITLE_LEADS, TITLES } from '../../normalize/name/vocabulary.js';
import { isNumberWord, organizationWords } from '../../normalize/organization-name.js';
import { isInitial, isMinor, searchWords, type NamedKind } from '../../pipeline/publish/names/words.js';
import type { Entry, Vocabulary } from './vocabulary.js';

/** What each liberty with a typed word costs. A name's misfit and word order add less than a nickname does. */
export const COSTS = {
  exact: 0,
  abbreviation: 1,
  reordered: 2,
  contradicted: 4,
  reworded: 15,
  missingInitial: 15,
  nickname: 20,
  unfinished: 25,
  shortened: 30,
  typo: 45,
  twoTypos: 80,
  missing: 120,
} as const;

export interface Alternative {
  entry: Entry;
  cost: number;
}

/** One typed word, and what it may stand for. */
export interface Term {
  word: string;
  minor: boolean;
  /** Whole words with their costs, the typed one first and then the likeliest. */
  alternatives: Alternative[];
  /** The cost of any word that begins with this one; undefined if it must be whole. */
  prefixCost: number | undefined;
  /** Nothing follows it, so it may be half typed. */
  last: boolean;
}

/** One way to understand a query. */
export interface Reading {
  terms: Term[];
  cost: number;
  /** Allows what is too doubtful while a closer match exists: more typos, or a word that the name lacks. */
  loose: boolean;
}

const MIN_TYPO_LENGTH = 4;
const MIN_TWO_TYPO_LENGTH = 6;
const MIN_SHORTENED_LENGTH = 3;
const LOOSE_COMPLETIONS = 20;
const MAX_REWORDINGS = 2;
/** Looking two typos away takes about a millisecond a word. */
const MAX_UNKNOWN_WORDS = 4;
const MAX_TERMS = 24;

const TITLE_WORDS = new Set([...TITLES, ...TITLE_LEADS]);

export function typedWords(kind: NamedKind, query: string): string[] {
  const typed = searchWords(kind, (kind === 'bill' && normalizeBillNumber(query)) || query).slice(0, MAX_TERMS);
  return kind !== 'person' && typed.length > 1 && typed[0] === 'the' ? typed.slice(1) : typed;
}

export function termOf(kind: NamedKind, vocabulary: Vocabulary, word: string, last: boolean, loose: boolean): Term {
  const alternatives = [{ entry: vocabulary.entryOf(word), cost: COSTS.exact }] as Alternative[];
  const minor = isMinor(kind, word);
  const prefixCost = prefixCostOf(kind, word, last);
  const term = { word, minor, alternatives, prefixCost, last };
  if (kind === 'person' && isInitial(word)) return term;
  const offer = (entry: Entry, cost: number) => {
    if (!alternatives.some((offered) => offered.entry === entry)) alternatives.push({ entry, cost });
  };
  const completes = (other: Entry) => last && other.word.startsWith(word);
  for (const other of vocabulary.synonyms(word)) {
    if (kind !== 'person') offer(other, COSTS.abbreviation);
    else offer(other, completes(other) ? COSTS.unfinished : COSTS.nickname);
  }
  if (minor || isNumberWord(word) || word.length < MIN_TYPO_LENGTH - 1) return term;
  for (const other of vocabulary.near(word, 1)) {
    if (!completes(other) && Math.max(word.length, other.word.length) >= MIN_TYPO_LENGTH) offer(other, COSTS.typo);
  }
  if (!loose) return term;
  for (const other of vocabulary.completions(word, LOOSE_COMPLETIONS)) offer(other, prefixCost ?? COSTS.shortened);
  if (word.length < MIN_TWO_TYPO_LENGTH - 1) return term;
  for (const other of vocabulary.near(word, 2)) {
    if (Math.max(word.length, other.word.length) >= MIN_TWO_TYPO_LENGTH) offer(other, COSTS.twoTypos);
  }
  return term;
}

function prefixCostOf(kind: NamedKind, word: string, last: boolean): number | undefined {
  if (kind === 'person' && isInitial(word)) return COSTS.exact;
  if (last) return COSTS.unfinished;
  return word.length >= MIN_SHORTENED_LENGTH && !isNumberWord(word) && !isMinor(kind, word)
    ? COSTS.shortened
    : undefined;
}

/**
 * The query as typed, and reworded: with a space taken out (`Mc Donald`) or an acronym spelt out; when loose, with a
 * space put in (`johnsmith`) or without a title.
 */
export function readingsOf(kind: NamedKind, vocabulary: Vocabulary, typed: string[], loose: boolean): Reading[] {
  if (loose && typed.filter((word) => vocabulary.count(word) === 0).length > MAX_UNKNOWN_WORDS) return [];
  const read = (words: string[], cost: number, loose: boolean): Reading => ({
    terms: words.map((word, at) => termOf(kind, vocabulary, word, at === words.length - 1, loose)),
    cost,
    loose,
  });
  const rewordings = loose
    ? [...(kind === 'person' ? untitled(typed) : []), ...splits(vocabulary, typed)]
    : [...(kind === 'person' ? [] : spelledOut(typed)), ...joins(vocabulary, typed)];
  // Rewording is doubt enough: taken loosely as well, it finds names that have nothing to do with the query.
  return [
    read(typed, 0, loose),
    ...rewordings.slice(0, MAX_REWORDINGS).map((words) => read(words, COSTS.reworded, false)),
  ];
}

function untitled(typed: string[]): string[][] {
  const start = typed.findIndex((word) => !TITLE_WORDS.has(word) && !isInitial(word));
  return typed.slice(0, Math.max(0, start)).some((word) => TITLE_WORDS.has(word)) ? [typed.slice(start)] : [];
}

function spelledOut(typed: string[]): string[][] {
  const words = typed.flatMap((word) => (organizationWords(word).length > 1 ? organizationWords(word) : word));
  return words.length > typed.length ? [words] : [];
}

function joins(vocabulary: Vocabulary, typed: string[]): string[][] {
  const found: string[][] = [];
  for (const span of [3, 2]) {
    for (let at = 0; at + span <= typed.length; at++) {
      const parts = typed.slice(at, at + span);
      const joined = parts.join('');
      const hasInitial = parts.some((part, place) => isInitial(part) && !(place === 0 && 'od'.includes(part)));
      if (!hasInitial && !parts.some(isNumberWord) && vocabulary.count(joined) > 0)
        found.push(typed.toSpliced(at, span, joined));
    }
  }
  return found;
}

function splits(vocabulary: Vocabulary, typed: string[]): string[][] {
  const found: { words: string[]; entities: number }[] = [];
  typed.forEach((word, at) => {
    if (isNumberWord(word)) return;
    for (let cut = 2; cut <= word.length - 2; cut++) {
      const halves = [word.slice(0, cut), word.slice(cut)];
      const entities = Math.min(...halves.map((half) => vocabulary.count(half)));
      if (entities > 0 && entities >= vocabulary.count(word))
        found.push({ words: typed.toSpliced(at, 1, ...halves), entities });
    }
  });
  return found.sort((a, b) => b.entities - a.entities).map(({ words }) => words);
}
