import { addAffix, spaced, type PersonName } from './person-name.js';
import { has, Trait, type Word } from './words.js';

const AFFIX = Trait.Title | Trait.Generation | Trait.Credential | Trait.Deed;

/** How many words at the start are a title: `Dr`, `State Senator`, `Mr & Mrs`. */
export function titleLength(words: readonly Word[], startsWithFamily: boolean): number {
  let length = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    const rest = words.length - at - 1;
    if (has(word, Trait.Title)) {
      const mayBeName = has(word, Trait.AlsoName) && (rest === 0 || (at === 0 && startsWithFamily));
      if (mayBeName || (has(word, Trait.GivenTitle) && rest < 2)) break;
      length = at + 1;
    } else if (word.key === 'trustee' && rest > 0) length = at + 1;
    else if (!has(word, Trait.TitleLead) && !(has(word, Trait.And) && at > 0 && at === length)) break;
  }
  return length;
}

export function takeTitle(name: PersonName, words: readonly Word[], startsWithFamily: boolean): Word[] {
  const length = titleLength(words, startsWithFamily);
  for (const word of words.slice(0, length)) addAffix(name, { ...word, traits: Trait.Title });
  return words.slice(length);
}

/** Files what stood in quotes or parentheses, which is a nickname unless it reads as something else. */
export function takeAsides(name: PersonName, words: readonly Word[]): Word[] {
  for (const word of words) {
    if (!has(word, Trait.Aside)) continue;
    // (D) and (R-TX) are a politician's party.
    if (has(word, Trait.Remark | Trait.Number) || /^[dri](-\w+)?$|^\W$/.test(word.key)) {
      name.notes = spaced(name.notes, word.text);
    } else if (has(word, AFFIX & ~Trait.Title) && !has(word, Trait.AlsoName)) addAffix(name, word);
    else name.nickname = spaced(name.nickname, word.shown);
  }
  return words.filter((word) => !has(word, Trait.Aside));
}

/**
 * Files suffixes, degrees, stray titles and deed words, and returns the words of the name itself. A word that can be a
 * name too (Do, Judge, Vi) is left, and so is a degree among the first `needed` words: `SMITH, JD`.
 */
export function takeAffixes(name: PersonName, words: readonly Word[], needed: number): Word[] {
  const kept: Word[] = [];
  words.forEach((word, at) => {
    if (isAffix(word, kept, needed, words[at + 1])) addAffix(name, word);
    else kept.push(...(has(word, Trait.Credential) ? asInitials(word) : [word]));
  });
  return kept;
}

/** `J.D.` is two initials wherever it is not a degree. */
function asInitials(word: Word): Word[] {
  if (!/^\w\.\w\.?$/.test(word.text)) return [word];
  return [...word.key].map((key) => ({ text: key, key, shown: key.toUpperCase(), traits: Trait.Initial }));
}

function isAffix(word: Word, before: readonly Word[], needed: number, next: Word | undefined): boolean {
  if (has(word, Trait.Number | Trait.And)) return true;
  if (word.key === 'the') return has(next, Trait.Title | Trait.Generation);
  if (!has(word, AFFIX)) return false;
  // `Ann Mayor` has no other family name.
  if (has(word, Trait.Title) && word.key.length > 4 && before.length === needed - 1 && needed > 1 && !next)
    return false;
  if (!has(word, Trait.AlsoName)) return !has(word, Trait.Credential) || word.key.length > 3 || before.length >= needed;
  if (before.length < needed) return false;
  // Capitals show a degree only among words that are not in capitals.
  const standsOut = word.text === word.text.toUpperCase() && before.some(({ text }) => text !== text.toUpperCase());
  return standsOut || (word.key === 'hon' && needed < 2) || (/^(jun|sen)ior$/.test(word.key) && needed > 1 && !next);
}

/** True for a part between commas that holds no name: `Jr`, `MD`, `City Manager`. */
export function isAllAffixes(words: readonly Word[]): boolean {
  return words.every(
    (word, at) =>
      has(word, AFFIX | Trait.Number) ||
      (has(word, Trait.TitleLead) && at < words.length - 1) ||
      (word.key === 'v' && words.length === 1),
  );
}
