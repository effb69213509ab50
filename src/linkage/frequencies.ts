import { hash32 } from '../normalize/hash.js';
import { combine, Counts } from './counts.js';
import type { Model } from './resolver.js';

/** The two records being compared account for this many sightings of a value, so only more are worth keeping. */
const OWN_SIGHTINGS = 2;
const HOUSEHOLD_SIGHTINGS = 5;
/** Small data is taken to hold this many more entities, none of which has the value. */
const PADDING = 100;
/** Shares known beforehand weigh as much as this many entities. */
const KNOWN_WEIGHT = 2000;
/** A word that nobody else uses is about as rare as one in this many names. */
const RARE_WORD = 1 / 2000;

const ROWS = hash32('rows');
const TOTAL = hash32('total');
const OVERSIZED = hash32('oversized');

/** How many entities have each value of a term, by the value's hash, among `total` that have any. */
export interface Sightings {
  name: string;
  hashes: Uint32Array;
  counts: Uint32Array;
  total: number;
  ofHousehold?: boolean;
  /** Other terms can be derived from these. */
  ofWords?: boolean;
}

/** How many entities have each common value, and which blocks were too large, all by hash. */
export class Frequencies {
  private static readonly unpacked = new WeakMap<Model, Frequencies>();

  constructor(readonly counts = new Counts()) {}

  static of(model: Model): Frequencies {
    let frequencies = this.unpacked.get(model);
    if (!frequencies) this.unpacked.set(model, (frequencies = new Frequencies(Counts.unpack(model.frequencies))));
    return frequencies;
  }

  /** The size of the data that was counted. */
  get rows(): number {
    return this.counts.get(ROWS);
  }

  recordRows(rows: number): void {
    this.counts.add(ROWS, rows);
  }

  record({ name, hashes, counts, total, ofHousehold }: Sightings): void {
    const seed = hash32(name);
    const own = ofHousehold ? HOUSEHOLD_SIGHTINGS : OWN_SIGHTINGS;
    this.counts.add(combine(seed, TOTAL), total);
    for (let at = 0; at < hashes.length; at++) {
      if (counts[at] > own) this.counts.add(combine(seed, hashes[at]), counts[at] - own);
    }
  }

  /** The share of other entities that have a value, by its hash, and what is added to it for the pair's own. */
  sharesOf(term: string, typicalShare: number) {
    const seed = hash32(term);
    const total = this.counts.get(combine(seed, TOTAL));
    const knownWeight = KNOWN_WEIGHT / (KNOWN_WEIGHT + total);
    return {
      total,
      least: 1 / (total + 1 / typicalShare),
      of: (hash: number, known = 0): number =>
        Math.max(this.counts.get(combine(seed, hash)) / (total + PADDING), known * knownWeight),
    };
  }

  wordShare(term: string, word: string): number {
    const shares = this.sharesOf(wordsOf(term), RARE_WORD);
    return shares.least + shares.of(hash32(word) || 1);
  }

  /** A copy that also knows which blocks were too large. */
  withOversized(blockKeys: readonly number[]): Frequencies {
    const counts = this.counts.copy();
    for (const key of blockKeys) {
      counts.add(OVERSIZED, 1);
      counts.add(combine(OVERSIZED, key), 1);
    }
    return new Frequencies(counts);
  }

  get hasOversized(): boolean {
    return this.counts.get(OVERSIZED) > 0;
  }

  isOversized(blockKey: number): boolean {
    return this.counts.get(combine(OVERSIZED, blockKey)) > 0;
  }
}

/** The name under which a term's words are counted. */
export const wordsOf = (term: string): string => `${term} words`;
