import { fold } from '../text.js';
import { displayCase } from './casing.js';
import { COMMON_FAMILY_NAMES, GIVEN_NAMES } from './common-names.js';
import { isEnglish, isKnownName } from './dictionaries.js';
import { AMBIGUOUS_WORDS, LEGAL_WORDS, ORGANIZATION_ENDING, ORGANIZATION_WORDS } from './organization-words.js';
import * as vocabulary from './vocabulary.js';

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

const TRAITS = new Map<string, number>();
for (const [trait, keys] of [
  [Trait.Given, GIVEN_NAMES],
  [Trait.Family, COMMON_FAMILY_NAMES],
  [Trait.Particle, vocabulary.PARTICLES],
  [Trait.AlsoName, vocabulary.ALSO_NAMES],
  [Trait.Title, vocabulary.TITLES],
  [Trait.TitleLead, vocabulary.TITLE_LEADS],
  [Trait.GivenTitle, vocabulary.GIVEN_TITLES],
  [Trait.Generation, vocabulary.GENERATIONS.keys()],
  [Trait.Credential, vocabulary.CREDENTIALS],
  [Trait.Deed, vocabulary.DEED_WORDS],
  [Trait.Remark, vocabulary.REMARK_OPENERS],
  [Trait.Function, vocabulary.FUNCTION_WORDS],
  [Trait.NotName, vocabulary.NOT_NAME_WORDS],
  [Trait.Legal | Trait.Organization, LEGAL_WORDS],
  [Trait.Organization, ORGANIZATION_WORDS],
  [Trait.MaybeOrganization, AMBIGUOUS_WORDS],
  [Trait.PhraseStart, Object.values(vocabulary.PHRASES).flatMap((runs) => runs.map((run) => run.split(' ')[0]))],
  [Trait.And, ['&', '+', ';', 'and', 'and/or', '&/or']],
  [Trait.Slash, ['/']],
  [Trait.Bracket, ['(', ')', '"']],
] as const) {
  for (const key of keys) TRAITS.set(key, (TRAITS.get(key) ?? 0) | trait);
}

export const traitsOfKey = (key: string): number => TRAITS.get(key) ?? 0;

export const COMMA: Word = { text: ',', key: ',', shown: ',', traits: Trait.Comma };

const PLAIN = /^[A-Za-z]+$/;
const PIECE = /(?:[a-z](?:\/[a-z]){1,2}|(?:and|&)\/or)(?![a-z])|\d+\/\d+|[&+;/()"]|[^&+;/()"]+/gi;
const OUTER_PUNCTUATION = /^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}\p{M}.])[^\p{L}\p{N}\p{M}.]+$/gu;
const MOST_CACHED = 500_000;

/** Splits names into words. Names repeat their words far more than themselves, so each word is looked at once. */
export class WordReader {
  private readonly cache = new Map<string, Word | Word[]>();

  read(text: string): Word[] {
    const words: Word[] = [];
    let start = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 32;
      if (code > 32 && code !== 44 && code !== 160) continue;
      if (at > start) {
        const found = this.lookUp(text.slice(start, at));
        if (Array.isArray(found)) words.push(...found);
        else words.push(found);
      }
      if (code === 44) words.push(COMMA);
      start = at + 1;
    }
    return words;
  }

  private lookUp(chunk: string): Word | Word[] {
    let found = this.cache.get(chunk);
    if (found === undefined) {
      found = readChunk(chunk);
      if (this.cache.size === MOST_CACHED) this.cache.clear();
      this.cache.set(chunk, found);
    }
    return found;
  }
}

/** The word or words in a run of characters that has no space or comma. */
export const readChunk = (chunk: string): Word | Word[] =>
  PLAIN.test(chunk) ? wordOf(chunk, chunk.toLowerCase(), displayCase(chunk)) : splitChunk(chunk);

function wordOf(text: string, key: string, shown: string): Word {
  let traits = traitsOfKey(key);
  if (key.length === 1 && text.toLowerCase() !== text.toUpperCase()) traits |= Trait.Initial;
  else if (traits === 0 && key.length > 3) traits = traitsOfUnlisted(key);
  return { text, key, shown, traits };
}

function traitsOfUnlisted(key: string): number {
  if (isEnglish(key)) return isKnownName(key) ? 0 : Trait.Everyday;
  return key.length > 7 && ORGANIZATION_ENDING.test(key) && !isKnownName(key) ? Trait.MaybeOrganization : 0;
}

/** The words and marks in a run of characters that has punctuation, digits or accents. */
function splitChunk(chunk: string): Word[] {
  const quoted = chunk
    .normalize('NFC')
    .replace(/[[{]/g, '(')
    .replace(/[\]}]/g, ')')
    .replace(/''|[“”]|^['‘’`]|['’`]$/g, '"');
  return (quoted.match(PIECE) ?? []).flatMap((piece) => {
    if (/^[&+;/()"]/.test(piece)) return wordOf(piece, piece.toLowerCase(), piece);
    const text = piece.replace(OUTER_PUNCTUATION, '');
    return text === '' ? [] : splitAtPeriods(text);
  });
}

/** `J.R.` is two initials and `St.John` two words, but `M.D.` and `Ph.D.` are one. */
function splitAtPeriods(text: string): Word[] {
  const word = punctuatedWord(text);
  const isAbbreviation = has(word, Trait.Credential | Trait.Organization | Trait.TitleLead | Trait.Remark);
  if (isAbbreviation || /@|\.(?:com|org|net|gov)$/i.test(text)) return [word];
  return (text.match(/[^.]+\.?/g) ?? []).map(punctuatedWord);
}

function punctuatedWord(text: string): Word {
  const bare = text.replaceAll('.', '');
  const word = wordOf(text, fold(bare).replace(/['’‘ʻʼ`]/g, ''), displayCase(bare));
  if (has(word, Trait.Particle) && text.endsWith('.')) word.shown += '.';
  // A period shows an abbreviation: D.O. is a degree, and Sen. a title.
  if (text.includes('.')) word.traits &= ~(Trait.AlsoName | Trait.GivenTitle);
  if (word.traits === 0 && /^[\d#]|\d\d/.test(text)) word.traits = Trait.Number;
  if (/^\d+\/\d+$/.test(text)) word.traits = Trait.Deed;
  if (text.includes('@')) word.traits = Trait.NotName;
  if (word.traits === 0 && text.includes('-')) word.traits = hyphenatedTraits(word.key.split('-').map(traitsOfKey));
  return word;
}

/** Mary-Jo is a given name, and Mayor-Elect and Vice-Chair are titles. */
function hyphenatedTraits(parts: number[]): number {
  if (parts.every((traits) => traits & Trait.Given && !(traits & Trait.Family))) return Trait.Given;
  const isTitle = parts.every((traits) => traits & (Trait.Title | Trait.TitleLead) && !(traits & Trait.AlsoName));
  return isTitle ? Trait.Title : 0;
}
