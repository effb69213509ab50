import type { addressStreet } from '../../db/schema/address.js';
import { boundsOf, type Box } from '../../normalize/geography.js';
import { hash32 } from '../../normalize/hash.js';
import { sumOf } from '../../normalize/sum.js';
import { numbersIn, splitEntries, unpackEntry } from '../../pipeline/publish/addresses/entries.js';
import { Phrases, STRIDE, WORD } from './phrases.js';

export type StreetRow = typeof addressStreet.$inferSelect;

/** Streets that are in any of several lists. */
export type Lists = readonly (readonly number[])[];

export const sizeOf = (lists: Lists): number => sumOf(lists, (list) => list.length);

const LISTED_PREFIX = 3;
/** Scoring a street costs about as much as passing over this many in a list. */
const SCORING_COST = 50;

/** Every street, numbered as it came, and listed by its words and house numbers. The lists only grow, so they may overstate. */
export class Streets {
  readonly phrases = new Phrases();
  readonly buckets: string[] = [];
  readonly entries: string[] = [];
  readonly names: number[] = [];
  readonly places: number[] = [];
  /** From 0 up to 1: orders streets that fit equally well, alike in every process and without reading their text. */
  readonly ties: number[] = [];
  private readonly byBucket = new Map<string, number>();
  private readonly byWord: (number[] | undefined)[] = [];
  private readonly byNumber = new Map<string, number[]>();
  private readonly numbersByPrefix = new Map<string, [number: string, streets: number[]][]>();
  private readonly bounds = new Map<number, Box>();
  /** For each street, the last pass over the lists that met it. */
  private visits = new Uint32Array();
  private pass = 0;

  set({ bucket, entries }: StreetRow): void {
    const street = this.byBucket.get(bucket) ?? this.add(bucket);
    const listed = this.entries[street] ? new Set(numbersIn(this.entries[street])) : undefined;
    for (const number of numbersIn(entries)) {
      const streets = this.byNumber.get(number) ?? this.listNumber(number);
      if (streets[streets.length - 1] !== street && !listed?.has(number)) streets.push(street);
    }
    this.entries[street] = entries;
    this.bounds.delete(street);
  }

  withWord(word: string): readonly number[] {
    return this.byWord[this.phrases.wordNumbers.get(word) ?? this.byWord.length] ?? [];
  }

  withNumber(number: string): Lists {
    return [this.byNumber.get(number) ?? []];
  }

  withLongerNumber(prefix: string): Lists {
    const numbers = this.numbersByPrefix.get(prefix.slice(0, LISTED_PREFIX)) ?? [];
    return numbers.filter(([number]) => number !== prefix && number.startsWith(prefix)).map(([, streets]) => streets);
  }

  boundsOf(street: number): Box {
    let box = this.bounds.get(street);
    if (!box) this.bounds.set(street, (box = boundsOf(splitEntries(this.entries[street]).map(unpackEntry))));
    return box;
  }

  /** The streets that meet every condition, each once; and others too, where a list is too long to be worth checking. */
  meeting(conditions: readonly Lists[]): number[] {
    if (this.visits.length < this.buckets.length) this.visits = new Uint32Array(2 * this.buckets.length);
    const { visits } = this;
    let found: number[] | undefined;
    for (const { lists, size } of conditions
      .map((each) => ({ lists: each, size: sizeOf(each) }))
      .sort((a, b) => a.size - b.size)) {
      if (found && size > SCORING_COST * found.length) break;
      const pass = (this.pass = (this.pass + 1) >>> 0);
      const met: number[] = [];
      for (const list of lists) {
        for (const street of list) {
          if (!found && visits[street] !== pass) met.push(street);
          visits[street] = pass;
        }
      }
      found = found?.filter((street) => visits[street] === pass) ?? met;
    }
    return found ?? [];
  }

  private add(bucket: string): number {
    const { phrases, byWord } = this;
    const street = this.buckets.push(bucket) - 1;
    const split = bucket.indexOf('|');
    this.byBucket.set(bucket, street);
    this.entries.push('');
    this.ties.push(hash32(bucket) / 2 ** 32);
    this.names.push(phrases.name(bucket.slice(0, split)));
    this.places.push(phrases.place(bucket.slice(split + 1)));
    while (byWord.length < phrases.words.length) byWord.push(undefined);
    for (const phrase of [this.names[street], this.places[street]]) {
      for (let at = phrase + STRIDE, end = phrases.endOf(phrase); at < end; at += STRIDE) {
        const word = phrases.cells[at + WORD];
        if (!byWord[word]?.push(street)) byWord[word] = [street];
      }
    }
    return street;
  }

  private listNumber(number: string): number[] {
    const listing: [string, number[]] = [number, []];
    this.byNumber.set(...listing);
    for (let length = Math.min(number.length, LISTED_PREFIX); length > 0; length--) {
      const prefix = number.slice(0, length);
      if (!this.numbersByPrefix.get(prefix)?.push(listing)) this.numbersByPrefix.set(prefix, [listing]);
    }
    return listing[1];
  }
}
