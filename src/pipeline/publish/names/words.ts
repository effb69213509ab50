import { KIND_NAMES, type KindName } from '../../../kinds/fields.js';
import { joinInitials, splitNumber } from '../../../normalize/organization-name.js';
import { words } from '../../../normalize/text.js';

export type NamedKind = Exclude<KindName, 'address'>;
export const NAMED_KINDS = KIND_NAMES.filter((kind) => kind !== 'address');

/** Longer words are cut, in names and in queries alike. */
const MAX_WORD_LENGTH = 40;
/** Only this many words of a name are searchable. */
const MAX_WORDS = 64;

const SUFFIXES = new Set(['jr', 'sr', 'ii', 'iii', 'iv']);
const FILLERS = new Set('an and at by co corp for in inc llc ltd of on or the to'.split(' '));

export const isInitial = (word: string): boolean => word.length === 1 && word >= 'a' && word <= 'z';

/** Minor words count when a name is scored, but are too common to find one by. */
export const isMinor = (kind: NamedKind, word: string): boolean =>
  word.length <= 4 && (isInitial(word) || (kind === 'person' ? SUFFIXES : FILLERS).has(word));

/** The words that a name is filed under. */
export function majorWords(kind: NamedKind, name: readonly string[]): readonly string[] {
  const major = name.filter((word) => !isMinor(kind, word));
  return major.length > 0 ? major : name;
}

/** A name or a query as search sees it. Except in people's names, `H.B. 0123`, `HB123` and `HB 123` read the same. */
export function searchWords(kind: NamedKind, text: string): string[] {
  const found =
    kind === 'person'
      ? words(text)
      : joinInitials(words(text).flatMap((word) => (/\d/.test(word) ? splitNumber(word) : word)));
  return text.length <= MAX_WORD_LENGTH
    ? found
    : found.slice(0, MAX_WORDS).map((word) => [...word].slice(0, MAX_WORD_LENGTH).join(''));
}

const MAX_MISFIT = 7;

/**
 * How far a name is from being just what was typed, given the positions of the words that matched. A person's middle
 * name is a worse match than either end, and unmatched ones cost nothing; any other name is worse for each word left over.
 */
export function misfit(kind: NamedKind, name: readonly string[], matched: readonly number[]): number {
  if (kind !== 'person') {
    let spare = 0;
    for (let at = 0; at < name.length; at++) if (!isMinor(kind, name[at]) && !matched.includes(at)) spare++;
    return Math.min(spare, MAX_MISFIT);
  }
  let last = name.length - 1;
  while (last > 0 && SUFFIXES.has(name[last])) last--;
  const ends = Number(matched.includes(0)) + Number(last > 0 && matched.includes(last));
  return ends < Math.min(matched.length, 2) ? MAX_MISFIT - 1 : 0;
}
