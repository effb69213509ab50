import { lastingMemo } from '../memo.js';
import { fold } from '../text.js';
import { displayCase } from './casing.js';
import { COMMON_FAMILY_NAMES, GIVEN_NAMES } from './common-names.js';
import { isEnglish, isKnownName } from './dictionaries.js';
import { AMBIGUOUS_WORDS, LEGAL_WORDS, ORGANIZATION_ENDING, ORGANIZATION_WORDS } from './organization-words.js';
import * as vocabulary from './vocabulary.js';
import { COMMA, has, Trait, type Word } from './words.js';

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

const PLAIN = /^[A-Za-z]+$/;
const MARKUP = /<\/?[a-z][^<>@]*>/i;
const PIECE = /(?:[a-z](?:\/[a-z]){1,2}|(?:and|&)\/or)(?![a-z])|\d+\/\d+|[&+;/()"]|[^&+;/()"]+/gi;
const OUTER_PUNCTUATION = /^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}\p{M}.])[^\p{L}\p{N}\p{M}.]+$/gu;

/** The word or words in a run of characters that has no space or comma. */
function readChunk(chunk: string): Word | Word[] {
  if (PLAIN.test(chunk)) return wordOf(chunk, chunk.toLowerCase(), displayCase(chunk));
  const words = chunk.split(/\s/).flatMap(splitChunk);
  return words.length === 1 && !chunk.includes('<') ? words[0] : words;
}

/** Names repeat their words far more than themselves, so each word is looked at once. */
export const knownChunks = lastingMemo(readChunk);

export function readWords(text: string): Word[] {
  // Markup has no parts to find, and is kept as it came so that a steward sees what the source holds.
  if (MARKUP.test(text)) return [{ text, key: text, shown: text, traits: Trait.Family }];
  const chunks = knownChunks();
  const words: Word[] = [];
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if (code > 32 && code !== 44) continue;
    if (at > start) {
      const found = chunks.of(text, start, at);
      if (Array.isArray(found)) words.push(...found);
      else words.push(found);
    }
    if (code === 44) words.push(COMMA);
    start = at + 1;
  }
  return words;
}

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
  if (word.traits === 0 && /^\d/.test(text)) word.traits = Trait.Number;
  // A share of a deed, or an email address, is a note beside the name.
  if (/^\d+\/\d+$|@/.test(text)) word.traits = Trait.Deed;
  if (word.traits === 0 && text.includes('-')) word.traits = hyphenatedTraits(word.key.split('-').map(traitsOfKey));
  return word;
}

/** Mary-Jo is a given name, and Mayor-Elect and Vice-Chair are titles. */
function hyphenatedTraits(parts: number[]): number {
  if (parts.every((traits) => traits & Trait.Given && !(traits & Trait.Family))) return Trait.Given;
  const isTitle = parts.every((traits) => traits & (Trait.Title | Trait.TitleLead) && !(traits & Trait.AlsoName));
  return isTitle ? Trait.Title : 0;
}
