import { stateName } from '../../normalize/address/states.js';
import { tokenize } from '../../normalize/address/tokens.js';
import { Vocabulary } from '../names/vocabulary.js';

/** A phrase begins with three numbers. `LENGTH` counts the words of its text, and `SPELLINGS` those it is found by. */
export const [SPELLINGS, LENGTH, PROPER] = [0, 1, 2];
/** Three more follow for each spelling: its number, a bit for each word of the text that it stands for, and its head. */
export const [WORD, STANDS_FOR, HEAD] = [0, 1, 2];
export const STRIDE = 3;

/** What the words of a state's name stand for: they count for less than a town's. */
export const STATE_NAME = 0;
export const HEAD_LETTERS = 4;
const MAX_PHRASE_WORDS = 30;

/** A word's first letters as a number, by which most words are ruled out as completions without being read. */
export function headOf(word: string): number {
  let head = 0;
  for (let at = Math.min(word.length, HEAD_LETTERS) - 1; at >= 0; at--)
    head = (head << 7) | (word.charCodeAt(at) & 127);
  return head;
}

/**
 * The distinct street names, and towns with their states and ZIPs, packed into one list of numbers: a search scores
 * thousands of them, and as objects it spent its time waiting for memory. A phrase is known by where it begins.
 */
export class Phrases {
  readonly cells: number[] = [];
  readonly vocabulary = new Vocabulary();
  readonly words: string[] = [];
  readonly wordNumbers = new Map<string, number>();
  private readonly names = new Map<string, number>();
  private readonly places = new Map<string, number>();

  name(text: string): number {
    let phrase = this.names.get(text);
    if (phrase === undefined) this.names.set(text, (phrase = this.add(text, Infinity)));
    return phrase;
  }

  /** Takes `CITY|STATE|ZIP`. */
  place(text: string): number {
    let phrase = this.places.get(text);
    if (phrase !== undefined) return phrase;
    const [city, state] = text.split('|');
    this.places.set(text, (phrase = this.add(text.replaceAll('|', ' '), city.split(' ').length)));
    for (const word of tokenize(stateName(state))) this.spell(phrase, word.text, STATE_NAME);
    return phrase;
  }

  /** Where a phrase's spellings end. They begin one stride after it does. */
  endOf(phrase: number): number {
    return phrase + STRIDE * (this.cells[phrase + SPELLINGS] + 1);
  }

  /** `ST` is found as `STREET` and `SAINT` too, and among the first `joinable` words, `LAKE SHORE` as `LAKESHORE`. */
  private add(text: string, joinable: number): number {
    const tokens = tokenize(text).slice(0, MAX_PHRASE_WORDS);
    const phrase = this.cells.push(0, tokens.length, 0) - STRIDE;
    tokens.forEach(({ text: word, is }, at) => {
      this.spell(phrase, word, 1 << at);
      for (const full of is.inFull) this.spell(phrase, full, 1 << at);
      // The proper words are those that are neither a type nor a direction.
      if (!is.endsStreet && !is.direction) this.cells[phrase + PROPER] |= 1 << at;
      const next = at + 1 < Math.min(tokens.length, joinable) ? tokens[at + 1] : undefined;
      if (next && !next.is.endsStreet && !next.hasDigit && !is.direction) this.spell(phrase, word + next.text, 3 << at);
    });
    return phrase;
  }

  private spell(phrase: number, word: string, standsFor: number): void {
    let number = this.wordNumbers.get(word);
    if (number === undefined) {
      this.wordNumbers.set(word, (number = this.words.push(word) - 1));
      this.vocabulary.set(word, 1);
    }
    this.cells.push(number, standsFor, headOf(word));
    this.cells[phrase + SPELLINGS]++;
  }
}
