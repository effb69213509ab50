import { isSlip } from '../../../linkage/similarity.js';
import { traitsOfKey } from '../../../normalize/name/read-words.js';
import { Trait } from '../../../normalize/name/words.js';
import { isNumberWord } from '../../../normalize/organization-name.js';
import { sumOf } from '../../../normalize/sum.js';

export type WordShare = (word: string) => number;

/** A name's words, each with the bits of information in it: the rarer, the more. */
export interface WeighedName {
  words: string[];
  bits: number[];
  total: number;
}

/** Small data cannot show that `church` and `first` are common, so trade words and small numbers never count more. */
const MOST_GENERIC_BITS = 6;
/** In one town, its own name is no more telling than this. */
const TOWN_BITS = 3;
/** A cut-off or misspelt word is this share as telling as the word itself. */
const NEARLY = 0.9;

const isGeneric = (word: string): boolean =>
  word.length === 1 ||
  ((traitsOfKey(word) | traitsOfKey(`${word}s`)) & (Trait.Organization | Trait.MaybeOrganization)) !== 0;

export function weighName(key: string, wordShare: WordShare): WeighedName {
  const words = [...new Set(key.split(' '))];
  const bits = words.map((word) =>
    Math.min(-Math.log2(wordShare(word)), isGeneric(word) ? MOST_GENERIC_BITS : Infinity),
  );
  return { words, bits, total: sumOf(bits, (each) => each) };
}

/** A name's words from the rarest on. */
export function byRarity(key: string, wordShare: WordShare): string[] {
  const { words, bits } = weighName(key, wordShare);
  const order = words.map((_, at) => at).sort((a, b) => bits[b] - bits[a] || (words[a] < words[b] ? -1 : 1));
  return order.map((at) => words[at]);
}

function areSpelledAlike(a: string, b: string): boolean {
  // Slips seldom touch the first letter, and `northwest` is no slip for `southwest`.
  if (isNumberWord(a) || a[0] !== b[0]) return false;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return (short.length >= 3 && long.startsWith(short)) || (long.length >= 5 && isSlip(a, b));
}

export interface Overlap {
  /** Bits in the words that both names have. */
  shared: number;
  /** Bits in the words that only one has, for the name with fewer such and for the one with more. */
  fewerOwn: number;
  moreOwn: number;
  ownWords: string[];
}

/** @param townWords The words of a town that both are in. A name loses nothing by leaving them out. */
export function overlapOf(left: WeighedName, right: WeighedName, townWords: readonly string[]): Overlap {
  const ownWords: string[] = [];
  let shared = 0;
  const ownBits = (name: WeighedName, other: WeighedName): number => {
    let own = 0;
    name.words.forEach((word, at) => {
      const isTown = townWords.includes(word);
      const bits = isTown ? Math.min(name.bits[at], TOWN_BITS) : name.bits[at];
      const found = bitsFoundIn(other, name, word, bits);
      // Each side counts half of what the two share.
      if (found > 0) shared += found / 2;
      else if (!isTown) {
        own += bits;
        ownWords.push(word);
      }
    });
    return own;
  };
  const own = [ownBits(left, right), ownBits(right, left)];
  return { shared, fewerOwn: Math.min(...own), moreOwn: Math.max(...own), ownWords };
}

/** How many of the bits of a word of `name` the other name has too: as it is, misspelt, split or run together. */
function bitsFoundIn(other: WeighedName, name: WeighedName, word: string, bits: number): number {
  if (other.words.includes(word)) return bits;
  const like = other.words.findIndex((each) => areSpelledAlike(word, each) && !name.words.includes(each));
  if (like >= 0) return NEARLY * Math.min(bits, other.bits[like]);
  const isSplit = isJoinedIn(other, word) || other.words.some((each) => each.includes(word) && isJoinedIn(name, each));
  return isSplit ? NEARLY * bits : 0;
}

/** Whether a word is two neighbouring words of a name, run together: `northwest` in `north west`. */
const isJoinedIn = ({ words }: WeighedName, word: string): boolean =>
  words.some(
    (first, at) =>
      at + 1 < words.length && word.length === first.length + words[at + 1].length && word === first + words[at + 1],
  );
