import { traitsOfKey } from './read-words.js';
import { PHRASES } from './vocabulary.js';
import { COMMA, has, Trait, typed, type Word } from './words.js';

const RUNS = Object.entries(PHRASES).flatMap(([key, runs]) => runs.map((run) => ({ key, keys: run.split(' ') })));

/** Reads a name's punctuation and set phrases, so that later steps meet only words, commas and `and`. */
export const readMarks = (words: Word[]): Word[] => readSlashes(joinPhrases(markAsides(words)));

/** Marks what stands in quotes or parentheses, or after `c/o` and the like. A mark without its mate is dropped. */
function markAsides(words: Word[]): Word[] {
  const marked: Word[] = [];
  let openedAt = -1;
  let inRemark = false;
  for (const word of words) {
    inRemark ||= has(word, Trait.Remark) && marked.length > 1 && openedAt < 0;
    if (!has(word, Trait.Bracket)) marked.push(inRemark ? aside(word, Trait.Remark) : word);
    else if (word.key === '(' || (word.key === '"' && openedAt < 0)) openedAt = marked.length;
    else if (openedAt >= 0) {
      const inside = marked.splice(openedAt);
      const isRemark = has(inside[0], Trait.Remark) || inside.some((each) => has(each, Trait.Organization));
      marked.push(...inside.map((each) => aside(each, isRemark ? Trait.Remark : 0)));
      openedAt = -1;
    }
  }
  // Quotes around the whole name set nothing aside.
  return marked.every((word) => has(word, Trait.Aside)) ? words.filter((word) => !has(word, Trait.Bracket)) : marked;
}

const KEPT_IN_ASIDE = Trait.Generation | Trait.Deed | Trait.Credential | Trait.Title | Trait.AlsoName | Trait.Number;

const aside = (word: Word, more: number): Word => ({
  ...word,
  traits: (word.traits & (KEPT_IN_ASIDE | Trait.Remark)) | Trait.Aside | more,
});

function joinPhrases(words: Word[]): Word[] {
  const joined: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const start = at;
    const run = has(words[at], Trait.PhraseStart)
      ? RUNS.find(({ keys }) => keys.every((key, offset) => words[start + offset]?.key === key))
      : undefined;
    // In `SMITH JOHN M D` the letters are more likely initials.
    if (!run || (run.key === 'md' && !has(words[at - 1], Trait.Comma))) joined.push(words[at]);
    else {
      const text = typed(words.slice(at, at + run.keys.length));
      joined.push({ text, key: run.key, shown: text, traits: traitsOfKey(run.key) });
      at += run.keys.length - 1;
    }
  }
  return joined;
}

/** A slash after the first word is a comma (`DOE/JANE`); a later one stands between two people. */
function readSlashes(words: Word[]): Word[] {
  return words.map((word, at) => {
    if (!has(word, Trait.Slash)) return word;
    const followsFamily = at === 1 || (at === 2 && has(words[0], Trait.Particle));
    return followsFamily ? COMMA : { ...word, traits: Trait.And };
  });
}
