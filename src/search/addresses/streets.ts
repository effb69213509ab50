import type { addressStreet } from '../../db/schema/address.js';
import { stateName } from '../../normalize/address/states.js';
import { tokenize } from '../../normalize/address/tokens.js';
import { boundsOf, type Box } from '../../normalize/geography.js';
import { numbersIn, splitEntries, unpackEntry } from '../../pipeline/publish/addresses/entries.js';
import { Vocabulary } from '../names/vocabulary.js';

export type StreetRow = typeof addressStreet.$inferSelect;

/** A street's name, or a town with its state and ZIP. Many streets share one. */
export interface Phrase {
  /** Every word by which it is found: `ST` is there as `STREET` and `SAINT` too. */
  words: string[];
  /** For each of `words`, a bit for each word of the text that it stands for. */
  stands: number[];
  /** How many words the text has. */
  length: number;
  /** A bit for each of them that is neither a type nor a direction. */
  proper: number;
  streets: Street[];
}

export interface Street {
  bucket: string;
  name: Phrase;
  place: Phrase;
  entries: string;
  bounds?: Box;
  /** The last pass over the streets that met it. */
  visit: number;
}

/** Marks the words of a state's name, which count for less than a town's. */
export const STATE_NAME = 0;
const MAX_PHRASE_WORDS = 30;

function phraseOf(text: string, joinedWords: number): Phrase {
  const tokens = tokenize(text).slice(0, MAX_PHRASE_WORDS);
  const phrase: Phrase = { words: [], stands: [], length: tokens.length, proper: 0, streets: [] };
  const add = (word: string, stands: number) => {
    phrase.words.push(word);
    phrase.stands.push(stands);
  };
  tokens.forEach(({ text: word, is }, at) => {
    for (const spelling of [word, ...is.inFull]) add(spelling, 1 << at);
    if (!is.endsStreet && !is.direction) phrase.proper |= 1 << at;
    const next = at + 1 < Math.min(tokens.length, joinedWords) ? tokens[at + 1] : undefined;
    // `LAKE SHORE` is also typed `LAKESHORE`.
    if (next && !next.is.endsStreet && !next.hasDigit && !is.direction) add(word + next.text, 3 << at);
  });
  return phrase;
}

function placeOf(text: string): Phrase {
  const [city, state] = text.split('|');
  const phrase = phraseOf(text, city.split(' ').length);
  for (const { text: word } of tokenize(stateName(state))) {
    phrase.words.push(word);
    phrase.stands.push(STATE_NAME);
  }
  return phrase;
}

export function boundsOfStreet(street: Street): Box {
  return (street.bounds ??= boundsOf(splitEntries(street.entries).map(unpackEntry)));
}

/** Every street, by the words of its name and place and by its house numbers. The lists only grow, so they may overstate. */
export class Streets {
  readonly vocabulary = new Vocabulary();
  readonly phrasesByWord = new Map<string, Phrase[]>();
  readonly byNumber = new Map<string, Street[]>();
  private readonly byBucket = new Map<string, Street>();
  private readonly names = new Map<string, Phrase>();
  private readonly places = new Map<string, Phrase>();
  private readonly counts = new Map<string, number>();
  private visits = 0;

  set({ bucket, entries }: StreetRow): void {
    let street = this.byBucket.get(bucket);
    if (!street) {
      const split = bucket.indexOf('|');
      const name = this.intern(this.names, bucket.slice(0, split), (text) => phraseOf(text, Infinity));
      const place = this.intern(this.places, bucket.slice(split + 1), placeOf);
      this.byBucket.set(bucket, (street = { bucket, name, place, entries: '', bounds: undefined, visit: 0 }));
      name.streets.push(street);
      place.streets.push(street);
      if (this.counts.size > 0) this.counts.clear();
    }
    const listed = street.entries ? new Set(numbersIn(street.entries)) : undefined;
    for (const number of numbersIn(entries)) {
      const streets = this.byNumber.get(number);
      if (!streets) this.byNumber.set(number, [street]);
      else if (streets[streets.length - 1] !== street && !listed?.has(number)) streets.push(street);
    }
    street.entries = entries;
    street.bounds = undefined;
  }

  /** How many streets have the word. */
  count(word: string): number {
    let count = this.counts.get(word);
    const phrases = count === undefined ? this.phrasesByWord.get(word) : undefined;
    if (phrases) this.counts.set(word, (count = phrases.reduce((sum, { streets }) => sum + streets.length, 0)));
    return count ?? 0;
  }

  /** Visits each street of the lists once. */
  forEachIn(lists: Iterable<readonly Street[]>, visit: (street: Street) => void): void {
    const turn = ++this.visits;
    for (const streets of lists) {
      for (const street of streets) {
        if (street.visit === turn) continue;
        street.visit = turn;
        visit(street);
      }
    }
  }

  private intern(known: Map<string, Phrase>, text: string, read: (text: string) => Phrase): Phrase {
    let phrase = known.get(text);
    if (phrase) return phrase;
    known.set(text, (phrase = read(text)));
    for (const word of phrase.words) {
      if (this.phrasesByWord.get(word)?.push(phrase)) continue;
      this.phrasesByWord.set(word, [phrase]);
      this.vocabulary.set(word, 1);
    }
    return phrase;
  }
}
