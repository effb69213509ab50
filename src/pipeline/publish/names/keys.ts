/**
 * The keys of the name index. Each is a word's hash followed by 25 bits, so that it is an exact JavaScript number and a
 * word's rows are one range of a B-tree. Keys can collide, which is harmless: a candidate is scored on its names.
 *
 * - In a pair key, the low bits spell the start of another word of the name, so that a prefix is a range too. They are 0
 *   for a name of one word, or of too many to file every pair.
 * - In a rank key, they put the word's entities in the order in which a one-word query returns them.
 */
import { TRUST_TIERS, tierOf } from '../../../golden/trust.js';
import { cityKey } from '../../../normalize/address/city-names.js';
import { hash32, mix32 } from '../../../normalize/hash.js';
import type { NamedKind } from './words.js';

export const nameKeyTable = (kind: NamedKind): string => `${kind}_name_key`;

export const KEYS_PER_WORD = 2 ** 25;
export const UNPAIRED = 0;
/** Names of up to this many major words are filed under each of their pairs. */
export const MAX_PAIRED_WORDS = 3;

export const START_LETTERS = 3;

const LETTERS = 5;
const BITS_PER_LETTER = 5;
const STANDING_BITS = 12;
const TIE_BITS = 10;

export const firstKeyOf = (word: string): number => (hash32(word) >>> 4) * KEYS_PER_WORD;

export function spelling(word: string): number {
  let bits = 0;
  for (let at = 0; at < LETTERS; at++) {
    bits = (bits << BITS_PER_LETTER) | (at < word.length ? (word.charCodeAt(at) % 31) + 1 : 0);
  }
  return bits;
}

/** The highest spelling of a word that begins with `prefix`. */
export const lastSpelling = (prefix: string): number =>
  spelling(prefix) + (1 << (BITS_PER_LETTER * Math.max(0, LETTERS - prefix.length))) - 1;

/** Each word notes these two bits of every spelling that it is filed under, so a search can skip most empty ranges. */
export const initialBit = (spelling: number): number => 1 << (spelling >> (BITS_PER_LETTER * (LETTERS - 1)));
export const startBit = (spelling: number): number =>
  1 << (mix32(spelling >> (BITS_PER_LETTER * (LETTERS - START_LETTERS))) & 31);

/** How well attested an entity is, the best lowest: by its sources, then its trust tier, then its records. */
export function standingOf(sources: number, confidence: number, records: number): number {
  const tier = TRUST_TIERS.indexOf(tierOf(confidence));
  return ((15 - Math.min(sources, 15)) << 8) | (tier << 5) | (31 - Math.min(records, 31));
}

/** Spreads entities of equal standing, so that a page of them is a short range. */
export const tieOf = (id: string): number => hash32(id) >>> (32 - TIE_BITS);

export const rankOf = (misfit: number, standing: number, tie: number): number =>
  (((misfit << STANDING_BITS) | standing) << TIE_BITS) | tie;

export const NAME_SEPARATOR = ' | ';

type Facet = 'state' | 'city' | 'zip' | 'source';
const FACET_TAGS: Record<Facet, string> = { state: 's', city: 'c', zip: 'z', source: '@' };

/** An entity's `facets` are a `|` and then its tokens. A city is given in its canonical form. */
export function facetToken(facet: Facet, value: string): string {
  return `${FACET_TAGS[facet]}${facet === 'source' ? value : (facet === 'city' ? cityKey(value) : value).toUpperCase()}|`;
}
