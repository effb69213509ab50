import {
  countBits,
  isSlip,
  jaroWinkler,
  letterSet,
  MOST_LETTERS_APART,
  withinEdits,
} from '../../../linkage/similarity.js';
import { comparison, NO_EVIDENCE, type Evidence, type Term } from '../../../linkage/spec.js';
import { agree, bothHave, compareTexts, hashAt, measureText, textAt } from '../../../linkage/terms.js';
import { nicknamesOf } from '../../../normalize/name/nicknames.js';
import { phoneticKeys } from '../../../normalize/name/phonetic.js';
import { NameSketches } from './name-sketches.js';
import { areSiblingNames } from './sibling-names.js';

const enum Spelling {
  Slip,
  Similar,
  Different,
}

function spellingOf(first: string, second: string): Spelling {
  const longer = Math.max(first.length, second.length);
  if (longer >= 3 && withinEdits(first, second, 1)) return Spelling.Slip;
  const similarity = jaroWinkler(first, second);
  if (similarity >= 0.9 || (longer >= 6 && withinEdits(first, second, 2))) return Spelling.Similar;
  if (similarity < 0.8) return Spelling.Different;
  const sound = phoneticKeys(first).primary;
  return sound.length >= 3 && sound === phoneticKeys(second).primary ? Spelling.Similar : Spelling.Different;
}

const isNickname = (first: string, second: string): boolean => nicknamesOf(first).includes(second);

/** Chris for Christiana: a name cut short. */
const isClipped = (shorter: string, longer: string): boolean => shorter.length >= 3 && longer.startsWith(shorter);

/** Bill and Will, which can stand for one name. */
const shareFormalName = (first: string, second: string): boolean =>
  nicknamesOf(first).some((name) => name.length > Math.max(first.length, second.length) && isNickname(second, name));

const shareWord = (first: string, second: string): boolean =>
  (first.includes(' ') || second.includes(' ')) &&
  first.split(' ').some((word) => word.length > 3 && second.split(' ').includes(word));

const withoutSpaces = (name: string): string => (name.includes(' ') ? name.replaceAll(' ', '') : name);

/** One row's `term` is the other's `other`. */
const crosses = (term: Term, other: Term, a: number, b: number): boolean =>
  !other.isEmpty && hashAt(term, a) !== 0 && hashAt(term, a) === hashAt(other, b);

/** Whether `a`'s given name is `b`'s family name, or a slip away from it. */
function crossingTest({ terms: { given, family } }: Evidence) {
  const givenLetters = measureText(given, letterSet);
  const familyLetters = measureText(family, letterSet);
  return (a: number, b: number): boolean =>
    crosses(given, family, a, b) ||
    (countBits(givenLetters(a) ^ familyLetters(b)) <= 2 && isSlip(textAt(given, a), textAt(family, b)));
}

export const givenName = comparison({
  field: 'given_name',
  terms: ['given'],
  shows: ['given_name'],
  priorPairs: 300,
  levels: {
    exact: { m: 0.86, frequency: { term: 'given' } },
    nickname: { m: 0.06, frequency: { term: 'given', scale: 0.8 } },
    typo: { m: 0.03, frequency: { term: 'given', scale: 0.06, crowd: 8 }, nearMiss: true, oneOff: true },
    similar: { m: 0.008, frequency: { term: 'given', scale: 1, crowd: 8 }, nearMiss: true, oneOff: true },
    middle_as_given: { m: 0.008, frequency: { term: 'given', scale: 0.5 }, oneOff: true },
    swapped: { m: 0.003, frequency: { term: 'given', scale: 0.02 } },
    family_as_given: { m: 0.001, frequency: { term: 'family', scale: 0.5 }, differs: true, stopsBelow: 0.003 },
    initial: { m: 0.015, u: 0.002, fixed: true, vague: true, nearMiss: true },
    different: { m: 0.001, u: 0.98, differs: true, stopsBelow: 0.02, atMost: 0.4 },
  },
  bind(evidence, level) {
    const { given, family, middle, nickname } = evidence.terms;
    const isCrossed = crossingTest(evidence);
    const [givenSketches, middleSketches] = [given, middle].map((term) => new NameSketches(term));
    const middleLength = measureText(middle, (name) => name.length || 1);
    const spelling = compareTexts(given, (first, second) => {
      if (first.length === 1 || second.length === 1) return first[0] === second[0] ? level.initial : level.different;
      if (withoutSpaces(first) === withoutSpaces(second)) return level.exact;
      if (areSiblingNames(first, second)) return level.different;
      if (isNickname(first, second)) return level.nickname;
      const near = spellingOf(first, second);
      if (near === Spelling.Slip) return level.typo;
      if (isClipped(first, second) || shareWord(first, second)) return level.nickname;
      return near === Spelling.Similar || shareFormalName(first, second) ? level.similar : level.different;
    });

    /** `a` goes by what `b` has for a middle name or a nickname. */
    const goesBy = (a: number, b: number): number => {
      if (crosses(given, nickname, a, b)) return level.nickname;
      if (middle.codes[b] === 0 || middleLength(b) === 1 || !givenSketches.mayBeKin(a, middleSketches, b))
        return level.different;
      const name = textAt(given, a);
      const other = textAt(middle, b);
      if (name !== other && !isNickname(name, other) && !shareWord(name, other)) return level.different;
      // John Paul is not Paul David.
      return middle.codes[a] === 0 || textAt(middle, a)[0] === textAt(given, b)[0]
        ? level.middle_as_given
        : level.different;
    };
    return (a, b) => {
      if (agree(given, a, b)) return level.exact;
      const direct = givenSketches.mayBeAlike(a, b) ? spelling(a, b) : level.different;
      if (direct !== level.different) return direct;
      const crossings = agree(family, a, b) ? 0 : +isCrossed(a, b) + +isCrossed(b, a);
      if (crossings > 0) return crossings === 2 ? level.swapped : level.family_as_given;
      return Math.min(goesBy(a, b), goesBy(b, a));
    };
  },
});

export const familyName = comparison({
  field: 'family_name',
  terms: ['family'],
  shows: ['family_name'],
  levels: {
    exact: { m: 0.93, frequency: { term: 'family' } },
    typo: { m: 0.035, frequency: { term: 'family', scale: 0.06, crowd: 4 }, nearMiss: true, oneOff: true },
    similar: { m: 0.007, frequency: { term: 'family', scale: 1, crowd: 4 }, nearMiss: true, oneOff: true },
    double_barrelled: { m: 0.008, frequency: { term: 'family', scale: 0.05 } },
    kept_as_middle: { m: 0.003, frequency: { term: 'family', scale: 0.05 } },
    changed: { m: 0.015, u: 0.99, differs: true, atMost: 0.4 },
    // The given name has already paid for the swap.
    swapped: { m: 1, context: 'swapped', frequency: { term: 'family', scale: 0.2 } },
  },
  bind(evidence, level) {
    const { given, family, middle } = evidence.terms;
    const isCrossed = crossingTest(evidence);
    const letters = measureText(family, (name) => (name.includes(' ') ? -1 : letterSet(name)));
    const spelling = compareTexts(family, (first, second) => {
      const [one, other] = [withoutSpaces(first), withoutSpaces(second)];
      if (one === other) return level.exact;
      const near = spellingOf(one, other);
      if (near === Spelling.Slip) return level.typo;
      if (shareWord(first, second)) return level.double_barrelled;
      return near === Spelling.Similar ? level.similar : level.changed;
    });
    return (a, b) => {
      if (agree(family, a, b)) return level.exact;
      const apart = letters(a) ^ letters(b);
      const direct = apart < 0 || countBits(apart) <= MOST_LETTERS_APART ? spelling(a, b) : level.changed;
      if (direct !== level.changed) return direct;
      if (!agree(given, a, b) && isCrossed(a, b) && isCrossed(b, a)) return level.swapped;
      return crosses(family, middle, a, b) || crosses(family, middle, b, a) ? level.kept_as_middle : level.changed;
    };
  },
});

export const middleName = comparison({
  field: 'middle_name',
  terms: ['middle'],
  shows: ['middle_name'],
  levels: {
    exact: { m: 0.93, context: 'names', frequency: { term: 'middle', scale: 2 } },
    similar: { m: 0.05, u: 0.004, context: 'names', fixed: true },
    different: { m: 0.008, u: 0.97, context: 'names', oneOff: true },
    same_initial: { m: 0.985, context: 'initials', frequency: { term: 'middle_initial' } },
    other_initial: { m: 0.01, u: 0.93, context: 'initials', oneOff: true },
  },
  bind({ terms: { given, middle } }, level) {
    const spelling = compareTexts(middle, (first, second) => {
      if (isInitials(first) || isInitials(second)) {
        const sharesInitial = first
          .split(' ')
          .some(([initial]) => second.split(' ').some((word) => word[0] === initial));
        return sharesInitial ? level.same_initial : level.other_initial;
      }
      if (first === second) return level.exact;
      const isNear = isNickname(first, second) || isClipped(first, second) || shareWord(first, second);
      return isNear || spellingOf(first, second) !== Spelling.Different ? level.similar : level.different;
    });
    return (a, b) => {
      const found = spelling(a, b);
      const differs = found === level.different || found === level.other_initial;
      // Where the middle name is the one in use, the given name has been weighed for it.
      const isMoved = differs && !agree(given, a, b) && (crosses(given, middle, a, b) || crosses(given, middle, b, a));
      return isMoved ? NO_EVIDENCE : found;
    };
  },
});

const isInitials = (name: string): boolean => name.length === 1 || name[1] === ' ';

export const suffix = comparison({
  field: 'suffix',
  terms: ['given'],
  shows: ['suffix'],
  levels: {
    same: { m: 0.025, u: 0.002, fixed: true },
    one_sided: { m: 0.02, u: 0.04, fixed: true, presumed: true },
    // It is a conflict; training learns from it how many namesakes there are.
    different: { m: 0.0001, u: 0.001, fixed: true },
    neither: { m: 0.955, u: 0.955, fixed: true, vague: true },
  },
  bind({ terms: { generation } }, level) {
    return (a, b) => {
      if (bothHave(generation, a, b)) return agree(generation, a, b) ? level.same : level.different;
      return hashAt(generation, a) === hashAt(generation, b) ? level.neither : level.one_sided;
    };
  },
});
