/** What a word can be. A word has a set of these, as bits. */
export const Trait = {
  Given: 1 << 0,
  Family: 1 << 1,
  Initial: 1 << 2,
  Particle: 1 << 3,
  AlsoName: 1 << 4,
  Comma: 1 << 5,
  Title: 1 << 6,
  TitleLead: 1 << 7,
  GivenTitle: 1 << 8,
  Generation: 1 << 9,
  Credential: 1 << 10,
  Deed: 1 << 11,
  Remark: 1 << 12,
  Function: 1 << 13,
  NotName: 1 << 14,
  Legal: 1 << 15,
  Organization: 1 << 16,
  MaybeOrganization: 1 << 17,
  Number: 1 << 18,
  And: 1 << 19,
  Slash: 1 << 20,
  Bracket: 1 << 21,
  /** Set on a copy of a word that stood in quotes or parentheses. */
  Aside: 1 << 22,
  /** It can be the first word of a phrase. */
  PhraseStart: 1 << 23,
  /** An English word that is nobody's name. */
  Everyday: 1 << 24,
} as const;

export interface Word {
  /** As typed. */
  text: string;
  /** Folded, without periods and apostrophes. */
  key: string;
  /** As a name shows it. */
  shown: string;
  traits: number;
}

export const has = (word: Word | undefined, traits: number): boolean =>
  word !== undefined && (word.traits & traits) !== 0;

export function traitsOf(words: readonly Word[]): number {
  let traits = 0;
  for (const word of words) traits |= word.traits;
  return traits;
}

export function splitAt(words: readonly Word[], trait: number): Word[][] {
  const parts: Word[][] = [[]];
  for (const word of words) {
    if (has(word, trait)) parts.push([]);
    else parts[parts.length - 1].push(word);
  }
  return parts.filter((part) => part.length > 0);
}

export const typed = (words: readonly Word[]): string =>
  words
    .map((word) => word.text)
    .join(' ')
    .replaceAll(' ,', ',');

export const COMMA: Word = { text: ',', key: ',', shown: ',', traits: Trait.Comma };
