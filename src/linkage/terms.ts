import { countBits, letterSet, MOST_LETTERS_APART } from './similarity.js';
import type { HashedTerm, Term } from './spec.js';

/** Signed, since V8 allocates a whole number above 2^31 wherever it passes one between functions. */
export const hashAt = (term: HashedTerm, row: number): number => term.hashes[term.codes[row]] | 0;

/** Some row of the data has the term, though perhaps none of those at hand. */
export const isCounted = (term: Term): boolean => term.leastShare < 1;

export const textOf = (term: Term, code: number): string => term.text.slice(term.starts[code], term.starts[code + 1]);

export const textAt = (term: Term, row: number): string => textOf(term, term.codes[row]);

export const bothHave = ({ codes }: Term, a: number, b: number): boolean => codes[a] !== 0 && codes[b] !== 0;

/** Both rows have the term, with one value. */
export const agree = ({ codes }: Term, a: number, b: number): boolean => codes[a] === codes[b] && codes[a] !== 0;

const MOST_REMEMBERED_BITS = 16;

/**
 * Compares two rows' texts, remembering the answer (a small whole number) for pairs of values that come again.
 * `compare` is given the texts in alphabetical order, so its answer does not depend on the order of the rows.
 */
export function compareTexts(term: Term, compare: (first: string, second: string) => number) {
  const { codes } = term;
  const mask = (1 << Math.min(MOST_REMEMBERED_BITS, 32 - Math.clz32(term.hashes.length))) - 1;
  let memory: Int32Array | undefined;
  return (a: number, b: number): number => {
    const low = Math.min(codes[a], codes[b]);
    const high = Math.max(codes[a], codes[b]) + 1;
    const slot = 3 * ((Math.imul(Math.imul(low, 0x9e3779b1) ^ high, 0x85ebca6b) >>> 16) & mask);
    memory ??= new Int32Array(3 * (mask + 1));
    if (memory[slot] !== low || memory[slot + 1] !== high) {
      const left = textOf(term, low);
      const right = textOf(term, high - 1);
      memory[slot] = low;
      memory[slot + 1] = high;
      memory[slot + 2] = left < right ? compare(left, right) : compare(right, left);
    }
    return memory[slot + 2];
  };
}

/** A number (not 0) worked out from a row's text, once for each value and only when it is asked for. */
export function measureText(term: Term, measure: (text: string) => number) {
  const { codes } = term;
  const measures = new Int32Array(term.hashes.length);
  return (row: number): number => (measures[codes[row]] ||= measure(textOf(term, codes[row])));
}

/** Tests whether two rows' texts are near each other, without a look at those whose sets of letters are far apart. */
export function nearTexts(
  term: Term,
  isNear: (first: string, second: string) => boolean,
  lettersApart = MOST_LETTERS_APART,
) {
  const letters = measureText(term, letterSet);
  const near = compareTexts(term, (first, second) => Number(isNear(first, second)));
  return (a: number, b: number): boolean => countBits(letters(a) ^ letters(b)) <= lettersApart && near(a, b) === 1;
}
