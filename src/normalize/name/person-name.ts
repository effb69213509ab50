import { GENERATIONS } from './vocabulary.js';
import { has, Trait, type Word } from './words.js';

export type NameOrder = 'given-first' | 'family-first';

/** Every word of a person's name lands in one of these. */
export interface PersonName {
  entity_type: 'person';
  title: string;
  given_name: string;
  middle_name: string;
  family_name: string;
  /** Jr, Sr or a Roman numeral: what tells relatives apart. */
  suffix: string;
  nickname: string;
  /** Degrees and licences: MD, Esq. */
  credentials: string;
  /** What is no part of the name: TRUSTEE, ET AL, c/o somebody. */
  notes: string;
}

export type NamePart = Exclude<keyof PersonName, 'entity_type'>;

export const blankName = (): PersonName => ({
  entity_type: 'person',
  title: '',
  given_name: '',
  middle_name: '',
  family_name: '',
  suffix: '',
  nickname: '',
  credentials: '',
  notes: '',
});

export const spaced = (first: string, second: string): string =>
  first && second ? `${first} ${second}` : first || second;

/** Words `from` up to `to` as a name shows them. A particle keeps a lower case that was typed: van Okonkwell. */
export function show(words: readonly Word[], from = 0, to = words.length): string {
  let text = '';
  for (let at = from; at < to; at++) {
    const word = words[at];
    const keepsCase = at < to - 1 && has(word, Trait.Particle) && word.text === word.key;
    text = spaced(text, keepsCase ? word.text : word.shown);
  }
  return text;
}

/** Files a word that stands beside a name under the part that it is. */
export function addAffix(name: PersonName, word: Word): void {
  const suffix = has(word, Trait.Initial) ? word.shown : GENERATIONS.get(word.key);
  if (suffix && !name.suffix) name.suffix = suffix;
  else if (has(word, Trait.Title | Trait.TitleLead)) name.title = spaced(name.title, titleCase(word));
  else if (has(word, Trait.Credential)) name.credentials = spaced(name.credentials, word.text);
  else name.notes = spaced(name.notes, word.text);
}

const titleCase = ({ key, shown }: Word): string =>
  /^(us|vp|c[efo]o)$/.test(key) ? key.toUpperCase() : shown[0] + shown.slice(1).toLowerCase();
