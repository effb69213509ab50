import { ownWords, splitPeople } from './couples.js';
import { readMarks } from './marks.js';
import { LONGEST_NAME } from './parse.js';
import type { NameOrder } from './person-name.js';
import { readWords } from './read-words.js';
import { has, Trait, traitsOf, type Word } from './words.js';

const lean = (word: Word): number => Number(has(word, Trait.Given)) - Number(has(word, Trait.Family));

/** Whether a file's names without a comma are written `JANE Q DOE` or `DOE JANE Q`. Each name has one vote. */
export function inferNameOrder(sample: readonly string[]): NameOrder {
  let familyFirst = 0;
  let givenFirst = 0;
  for (const text of sample) {
    const all = text.length > LONGEST_NAME ? [] : readMarks(readWords(text));
    if (traitsOf(all) & (Trait.Comma | Trait.Organization | Trait.NotName)) continue;
    const words = ownWords(splitPeople(all)[0]);
    if (words.length < 2) continue;
    const last = words[words.length - 1];
    const initials = words.length > 2 ? Number(has(last, Trait.Initial)) - Number(has(words[1], Trait.Initial)) : 0;
    const vote = 2 * initials + lean(last) - lean(words[0]);
    if (vote > 0) familyFirst++;
    if (vote < 0) givenFirst++;
  }
  // A few strays say nothing of a file whose names have commas.
  return familyFirst > 2 * givenFirst && familyFirst > sample.length / 20 ? 'family-first' : 'given-first';
}
