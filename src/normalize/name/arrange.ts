import { show, type NameOrder, type PersonName } from './person-name.js';
import { has, Trait, type Word } from './words.js';

const isOnly = (word: Word, trait: number): boolean => (word.traits & (Trait.Given | Trait.Family)) === trait;

/** Shares out the bare words of a name, with no comma among them, to given, middle and family name. */
export function arrange(name: PersonName, words: readonly Word[], order: NameOrder | undefined): void {
  if (words.length === 1) {
    const isGiven = name.title ? /^(Sir|Dame|Sister|Brother)$/.test(name.title) : isOnly(words[0], Trait.Given);
    name[isGiven && !name.nickname ? 'given_name' : 'family_name'] = words[0].shown;
  } else if (isFamilyFirst(words, order)) {
    const end = familyEnd(words);
    name.family_name = show(words, 0, end);
    setGivenNames(name, words, end, words.length);
  } else if (words.length > 0) {
    const start = name.title && words.length === 2 && isBareParticle(words[0]) ? 0 : familyStart(words);
    name.family_name = show(words, start);
    setGivenNames(name, words, 0, start);
  }
}

export function setGivenNames(name: PersonName, words: readonly Word[], from: number, to: number): void {
  if (from >= to) return;
  name.given_name = words[from].shown;
  name.middle_name = show(words, from + 1, to);
}

const isBareParticle = (word: Word): boolean => has(word, Trait.Particle) && !has(word, Trait.Given);

/** The source's order holds unless the name plainly has the other. With no order, a hint is enough. */
export function isFamilyFirst(words: readonly Word[], order: NameOrder | undefined): boolean {
  const first = words[0];
  const last = words[words.length - 1];
  if (words.length < 2 || (has(first, Trait.Initial) && first.key !== 'o')) return false;
  if (words.length > 2 && has(last, Trait.Initial)) return true;
  if (order === 'given-first') return false;
  if (order === 'family-first') {
    return !(
      words.length === 3 &&
      isOnly(first, Trait.Given) &&
      has(words[1], Trait.Initial) &&
      isOnly(last, Trait.Family)
    );
  }
  if (has(first, Trait.Given | Trait.Initial) || has(words.at(-2), Trait.Particle)) return false;
  return isOnly(last, Trait.Given) || (isOnly(first, Trait.Family) && has(last, Trait.Given | Trait.Initial));
}

/** Where the family name starts, in a name that ends with it. */
function familyStart(words: readonly Word[]): number {
  const last = words.length - 1;
  for (let at = 1; at < last; at++) {
    const word = words[at];
    if (has(word, Trait.Particle)) {
      let next = at + 1;
      while (next < last && has(words[next], Trait.Particle)) next++;
      // Not in Maria del Carmen Ruiz.
      if (next === last || !has(words[next], Trait.Given | Trait.Initial)) return at;
      at = next;
    } else if (has(word, Trait.Initial)) {
      if (word.text.toLowerCase() === 'o' && at > 1 && at === last - 1 && !has(words[at - 1], Trait.Initial)) return at;
    } else if (
      at > 1 &&
      has(words[at - 1], Trait.Initial) &&
      !has(words[0], Trait.Initial) &&
      !has(word, Trait.Given)
    ) {
      // What follows a middle initial is all family name: Miguel A Espinal Santos.
      return at;
    }
  }
  return last;
}

/** Where the family name ends, in a name that starts with it. */
function familyEnd(words: readonly Word[]): number {
  let end = 1;
  while (end < words.length - 1 && leadsOn(words[end - 1], words[end], words[end + 1])) end++;
  return end;
}

/** Whether `word` still belongs to the family name that `before` is part of. */
function leadsOn(before: Word, word: Word, after: Word): boolean {
  if (has(word, Trait.Initial) || has(after, Trait.Initial)) return false;
  const givenFollows = !has(word, Trait.Given) && has(after, Trait.Given);
  // DI NARDO MARIE, but DAS ANIL KUMAR.
  if (has(before, Trait.Particle) && !has(before, Trait.Family))
    return !has(before, Trait.AlsoName) || has(word, Trait.Particle) || givenFollows;
  // O BRIEN KATE and GARCIA LOPEZ MARIA.
  return before.key === 'o' || (givenFollows && has(word, Trait.Family));
}
