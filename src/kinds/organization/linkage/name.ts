import { comparison } from '../../../linkage/spec.js';
import { agree, hashAt, textAt } from '../../../linkage/terms.js';
import { isNumberWord, organizationWords } from '../../../normalize/organization-name.js';
import { overlapOf, weighName, type WeighedName } from './name-words.js';

/** About two rare words, or four everyday ones: unrelated organizations seldom think of the same such name. */
export const DISTINCTIVE_BITS = 20;
const RARE_WORD_BITS = 9;
/** Adding one of these to a name usually founds a second body: a hospital and its foundation. */
const OFFSHOOTS = new Set(
  organizationWords('foundation auxiliary friends boosters endowment pac pta pto alumni holdings'),
);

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
    nearly: { m: 0.04, frequency: { term: 'name', scale: 0.02 } },
    contained: { m: 0.04, frequency: { term: 'name', scale: 0.3 } },
    offshoot: { m: 0.005, frequency: { term: 'name', scale: 0.1 } },
    mostly: { m: 0.04, u: 1e-4 },
    rare_word: { m: 0.03, u: 1e-3, differs: true },
    differs: { m: 0.02, u: 1, differs: true },
    different_numbers: { m: 0.001, u: 0.01, differs: true, stopsBelow: 1 },
  },
  bind({ terms: { name, former, city, cityName }, wordShare }, level) {
    const weighed = new Array<WeighedName | undefined>(name.hashes.length);
    const nameAt = (row: number) =>
      (weighed[name.codes[row]] ??= weighName(textAt(name, row), (word) => wordShare('name', word)));

    return (a, b) => {
      if (agree(name, a, b)) return level.exact;
      if (hashAt(former, a) === hashAt(name, b) || hashAt(former, b) === hashAt(name, a)) return level.former_name;
      // In a fixed order, so that sums round alike whichever row comes first.
      const [left, right] = hashAt(name, a) < hashAt(name, b) ? [nameAt(a), nameAt(b)] : [nameAt(b), nameAt(a)];
      if (numbersDiffer(left, right)) return level.different_numbers;
      const townWords = agree(city, a, b) ? textAt(cityName, a).split(' ') : [];
      const { shared, fewerOwn, moreOwn, ownWords } = overlapOf(left, right, townWords);
      if (moreOwn === 0) return shared >= DISTINCTIVE_BITS / 2 ? level.respelled : level.mostly;
      const likeness = (2 * shared) / (2 * shared + fewerOwn + moreOwn);
      if (likeness >= 0.5 && ownWords.some((word) => OFFSHOOTS.has(word))) return level.offshoot;
      if (likeness >= 0.8 && shared >= DISTINCTIVE_BITS && fewerOwn < RARE_WORD_BITS) return level.nearly;
      if (fewerOwn === 0 && shared >= RARE_WORD_BITS) return level.contained;
      if (likeness >= 0.55 || isAcronymOf(left, right) || isAcronymOf(right, left)) return level.mostly;
      return shared >= RARE_WORD_BITS ? level.rare_word : level.differs;
    };
  },
});
