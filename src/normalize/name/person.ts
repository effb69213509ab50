import { isAllAffixes, takeAffixes, takeAsides, takeTitle } from './affixes.js';
import { arrange, isFamilyFirst, setGivenNames } from './arrange.js';
import { addAffix, blankName, show, type NameOrder, type PersonName } from './person-name.js';
import { has, splitAt, Trait, traitsOf, type Word } from './words.js';

/** Reads the words of one person's name. */
export function readPerson(words: readonly Word[], order: NameOrder | undefined): PersonName {
  const name = blankName();
  const [first = [], ...others] = splitAt(takeAsides(name, words), Trait.Comma);
  const rest: Word[] = [];
  for (const part of others) {
    // After a lone family name, `DO` or `JD` is the given name.
    const isGiven =
      rest.length === 0 && first.length === 1 && has(part[0], Trait.AlsoName | Trait.Credential | Trait.Initial);
    if (!isGiven && isAllAffixes(part)) part.forEach((word) => addAffix(name, word));
    else rest.push(...part);
  }
  // No family name ends in an initial, so the comma of `Carolyn E, Savage` is a slip.
  if (
    rest.length === 0 ||
    (first.length > 1 && has(first.at(-1), Trait.Initial) && has(first[0], Trait.Given) && rest.length === 1)
  ) {
    readUnbroken(name, [...first, ...rest], order);
  } else {
    name.family_name = show(readFamily(name, first));
    const given = readGiven(name, rest);
    setGivenNames(name, given, 0, given.length);
  }
  return name;
}

/** The name's own words in a part that is known to be the family name. */
export function readFamily(name: PersonName, words: readonly Word[]): Word[] {
  const family = takeAffixes(name, takeTitle(name, words, true), 1);
  if (family.length > 1 && family[family.length - 1].key === 'v') addAffix(name, family.pop() as Word);
  return family;
}

/** The name's own words in a part that is known to be the given names. */
export const readGiven = (name: PersonName, words: readonly Word[]): Word[] =>
  takeAffixes(name, takeTitle(name, words, false), 1);

function readUnbroken(name: PersonName, words: readonly Word[], stated: NameOrder | undefined): void {
  const startsWithFamily = stated === 'family-first' || (words.length > 2 && has(words.at(-1), Trait.Initial));
  const untitled = takeTitle(name, words, startsWithFamily);
  const own = takeAffixes(name, untitled, 2);
  let order = stated;
  // A title leads a name as it is spoken, and deeds list owners by family name.
  if (untitled.length < words.length) order ??= 'given-first';
  else if (has(own[0], Trait.Given)) order ??= 'given-first';
  else if (traitsOf(untitled.slice(1)) & Trait.Deed && !has(own.at(-1), Trait.Family)) order ??= 'family-first';
  const endsInFifth = own.length > 2 && own[own.length - 1].key === 'v' && !has(own[own.length - 2], Trait.Given);
  if (endsInFifth && order === 'given-first' && !isFamilyFirst(own.slice(0, -1), order))
    addAffix(name, own.pop() as Word);
  arrange(name, own, order);
}
