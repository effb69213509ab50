import { takeAsides, titleLength } from './affixes.js';
import { setGivenNames } from './arrange.js';
import { blankName, type NameOrder, type PersonName } from './person-name.js';
import { readGiven, readPerson } from './person.js';
import { has, splitAt, Trait, type Word } from './words.js';

const NOT_OWN =
  Trait.Title | Trait.Generation | Trait.Credential | Trait.Deed | Trait.Aside | Trait.Comma | Trait.Number;

export const ownWords = (words: readonly Word[]): Word[] =>
  words.filter((word) => !has(word, NOT_OWN) || (has(word, Trait.AlsoName) && !has(word, Trait.Aside)));

/** The words of each person that a text names. `Mr & Mrs John Doe` and `DOE JOHN & WIFE` name one. */
export function splitPeople(words: readonly Word[]): Word[][] {
  const people: Word[][] = [words.slice(0, titleLength(words, false))];
  let hasName = false;
  for (let at = people[0].length; at < words.length; at++) {
    const word = words[at];
    // ET UX is followed by the wife's name, if by anything.
    const joins = has(word, Trait.And) || /^et ?(ux|vir)/i.test(word.text);
    if (joins && hasName && startsWithName(words.slice(at + 1))) {
      if (!has(word, Trait.And)) people[people.length - 1].push(word);
      people.push([]);
      hasName = false;
    } else {
      people[people.length - 1].push(word);
      hasName ||= ownWords([word]).length > 0;
    }
  }
  return people;
}

function startsWithName(words: readonly Word[]): boolean {
  const [first] = ownWords(words);
  return first !== undefined && !has(first, Trait.And);
}

/** True where names joined by `and` are partners' family names: `Boies, Schiller & Flexner`. */
export function isFirm(people: readonly Word[][], order: NameOrder | undefined): boolean {
  const names = people.map(ownWords);
  const all = names.flat();
  if (has(people[0][0], Trait.Title)) return false;
  if (names.every((name) => name.length === 1)) return !all.every((word) => has(word, Trait.Given));
  if (order === 'family-first' || names[names.length - 1].length > 1) return false;
  const later = all.slice(1);
  if (later.some((word) => has(word, Trait.Initial) || (has(word, Trait.Given) && !has(word, Trait.Family))))
    return false;
  return (
    all.length > 3 || later.some((word) => has(word, Trait.Family) || /(er|son|man|berg|stein|ski|ff)$/.test(word.key))
  );
}

/** Reads people who are named together. One who has only given names takes the family name of the other. */
export function readCouple(people: readonly Word[][], stated: NameOrder | undefined): PersonName[] {
  const first = ownWords(people[0]);
  const last = ownWords(people[people.length - 1]);
  const isListed = hasInnerComma(people[0]) || stated === 'family-first';
  const firstHasFamily = first.length > 1 && (isListed || isGivenOnly(last, true));
  // `John Doe & Mary`, and not `DOE JOHN & MARY`.
  const isSpoken = !isListed && has(first[0], Trait.Given) && !has(first.at(-1), Trait.Given | Trait.Initial);
  const order = firstHasFamily && !isSpoken ? 'family-first' : 'given-first';
  const bearer = firstHasFamily ? 0 : people.length - 1;
  const named = readPerson(people[bearer], order);
  return people.map((words, at) => {
    if (at === bearer) return named;
    const own = ownWords(words);
    const repeatsFamily = own.length > 1 && own.some((word) => word.shown === named.family_name);
    if (repeatsFamily || hasInnerComma(words) || !isGivenOnly(own, firstHasFamily)) return readPerson(words, order);
    const name = blankName();
    const given = readGiven(
      name,
      takeAsides(name, words).filter((word) => !has(word, Trait.Comma)),
    );
    setGivenNames(name, given, 0, given.length);
    name.family_name = named.family_name;
    return name;
  });
}

/** A comma with words of the name on both sides, unlike that of `John Doe, Jr`. */
const hasInnerComma = (words: readonly Word[]): boolean =>
  splitAt(words, Trait.Comma).filter((part) => ownWords(part).length > 0).length > 1;

/** `Isolde`, `Isolde A`, `Mary Ann`. */
function isGivenOnly(words: readonly Word[], familyLeads: boolean): boolean {
  if (words.length === 1) return true;
  if (words.slice(1).every((word) => has(word, Trait.Initial))) return true;
  if (words.length > 2) return false;
  const isMiddle = has(words[1], Trait.Given) && !has(words[1], Trait.Family);
  return has(words[0], Trait.Given | Trait.Initial) && isMiddle && !(familyLeads && has(words[0], Trait.Family));
}
