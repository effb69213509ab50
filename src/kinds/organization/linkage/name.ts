import { comparison } from '../../../linkage/spec.js';
import { agree, hashAt, textAt } from '../../../linkage/terms.js';
import { isNumberWord } from '../../../normalize/organization-name.js';
import { wordList } from '../../../normalize/word-list.js';
import { overlapOf, weighName, type WeighedName } from './name-words.js';

/** About two rare words, or four everyday ones: unrelated organizations seldom think of the same such name. */
export const DISTINCTIVE_BITS = 20;
const RARE_WORD_BITS = 9;
const EVERYDAY_WORD_BITS = 6;
/** Adding one of these to a name usually founds a second body: a hospital and its foundation. */
const OFFSHOOTS = new Set(wordList('foundation auxiliary friend booster endowment political parent alumni holding'));

/** Names that differ by two words of one of these lists are of sister bodies. */
const CONTRASTS = [
  'north south east west central northeast northwest southeast southwest',
  'primary elementary intermediate middle high',
  'boy girl men women',
].map((list) => new Set(wordList(list)));

function numbersDiffer(left: WeighedName, right: WeighedName): boolean {
  const hasOwnNumber = (name: WeighedName, other: WeighedName) =>
    name.words.some((word) => isNumberWord(word) && !other.words.includes(word));
  return hasOwnNumber(left, right) && hasOwnNumber(right, left);
}

function isAcronymOf(short: WeighedName, long: WeighedName): boolean {
  return long.words.length >= 3 && short.words[0] === long.words.map((word) => word[0]).join('');
}

export const nameComparison = comparison({
  field: 'name',
  terms: ['name'],
  shows: ['name', 'former_name'],
  levels: {
    exact: { m: 0.75, frequency: { term: 'name' } },
    former_name: { m: 0.02, frequency: { term: 'name', scale: 0.1 } },
    respelled: { m: 0.04, frequency: { term: 'name', scale: 0.01 } },
    nearly: { m: 0.025, atMost: 0.03, frequency: { term: 'name', scale: 0.02 } },
    contained: { m: 0.025, atMost: 0.04, frequency: { term: 'name', scale: 0.3 } },
    offshoot: { m: 0.005, atMost: 0.005, frequency: { term: 'name', scale: 0.1 } },
    mostly: { m: 0.02, atMost: 0.03, u: 1e-4 },
    rare_word: { m: 0.012, atMost: 0.02, u: 1e-3, differs: true },
    differs: { m: 0.02, atMost: 0.04, u: 1, differs: true },
    different_numbers: { m: 0.001, u: 0.01, differs: true, stopsBelow: 1 },
  },
  // Left freer, training in a file without duplicates takes similar names for the mark of a match.
  priorPairs: 5000,
  bind({ terms: { name, former, city, cityName }, wordShare }, level) {
    const weighed = new Array<WeighedName | undefined>(name.hashes.length);
    const nameAt = (row: number) =>
      (weighed[name.codes[row]] ??= weighName(textAt(name, row), (word) => wordShare('name', word)));

    return (a, b) => {
      if (agree(name, a, b)) return level.exact;
      if (hashAt(former, a) === hashAt(name, b) || hashAt(former, b) === hashAt(name, a)) return level.former_name;
      // In a fixed order, so that sums round alike whichever row comes first.
      const [left, right] = hashAt(name, a) < hashAt(name, b) ? [nameAt(a), nameAt(b)] : [nameAt(b), nameAt(a)];
      if (left.words.join('') === right.words.join('')) return level.respelled;
      if (numbersDiffer(left, right)) return level.different_numbers;
      const townWords = agree(city, a, b) ? textAt(cityName, a).split(' ') : [];
      const { shared, fewerOwn, moreOwn, ownWords } = overlapOf(left, right, townWords);
      if (moreOwn === 0) return shared >= EVERYDAY_WORD_BITS ? level.respelled : level.mostly;
      const likeness = (2 * shared) / (2 * shared + fewerOwn + moreOwn);
      const isOffshoot =
        ownWords.some((word) => OFFSHOOTS.has(word)) ||
        CONTRASTS.some((contrast) => ownWords.filter((word) => contrast.has(word)).length > 1);
      if (likeness >= 0.5 && isOffshoot) return level.offshoot;
      if (likeness >= 0.8 && shared >= DISTINCTIVE_BITS && fewerOwn <= EVERYDAY_WORD_BITS) return level.nearly;
      if (fewerOwn === 0 && shared >= RARE_WORD_BITS) return level.contained;
      const isWithin = fewerOwn === 0 && Math.min(left.words.length, right.words.length) > 1;
      if (likeness >= 0.55 || isWithin || isAcronymOf(left, right) || isAcronymOf(right, left)) return level.mostly;
      return shared >= RARE_WORD_BITS ? level.rare_word : level.differs;
    };
  },
});
