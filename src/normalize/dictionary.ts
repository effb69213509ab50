import { HashSlots } from './hash-slots.js';

// Codes do not depend on the seeds. They are fixed so that hashes made in one thread or process hold in another.
const FIRST_SEED = 0x3c6ef372;
const SECOND_SEED = 0x1b873593;
/** Look-ups whose slots are fetched from memory together. */
const WINDOW = 64;
const ONE_HASH = new Int32Array(2);

/** Writes the 64-bit hash of part of a text to `into[at]` and `into[at + 1]`. Only empty text has a first half of 0. */
export function hashRange(text: string, start: number, end: number, into: Int32Array, at: number): void {
  let first = FIRST_SEED;
  let second = SECOND_SEED;
  for (let position = start; position < end; position++) {
    const code = text.charCodeAt(position);
    first = Math.imul(first ^ code, 0x2c1b3c6d);
    first = (first << 13) | (first >>> 19);
    second = Math.imul(second + code, 0x85ebca6b);
    second ^= second >>> 15;
  }
  first = Math.imul(first ^ (first >>> 15), 0x297a2d39);
  into[at] = start === end ? 0 : first ^ (first >>> 16) || 1;
  into[at + 1] = second;
}

/** Two numbers for each value, for `Dictionary.codeHashed`. */
export function hashAll(count: number, valueOf: (at: number) => string): Int32Array {
  const hashes = new Int32Array(2 * count);
  for (let at = 0; at < count; at++) {
    const value = valueOf(at);
    hashRange(value, 0, value.length, hashes, 2 * at);
  }
  return hashes;
}

/**
 * Numbers distinct texts in the order they come; 0 is the missing value, ''.
 * Coding waits on memory, not on arithmetic, so texts are told apart by 64 bits of hash alone. Among two million
 * distinct values, two share a hash in one data set in ten million.
 */
export class Dictionary {
  readonly values: string[] = [''];
  private readonly slots = new HashSlots();

  code(value: string): number {
    return this.codeOfRange(value, 0, value.length);
  }

  /** Cuts the text only when the value is new. */
  codeOfRange(text: string, start: number, end: number): number {
    if (start === end) return 0;
    hashRange(text, start, end, ONE_HASH, 0);
    return this.slots.get(ONE_HASH[0], ONE_HASH[1]) || this.add(ONE_HASH[0], ONE_HASH[1], text.slice(start, end));
  }

  /** The codes of many values, several times faster than one by one. `valueOf` may be asked twice. */
  codeAll(count: number, valueOf: (at: number) => string): Uint32Array {
    return this.codeHashed(hashAll(count, valueOf), valueOf);
  }

  /** `valueOf` is asked only for values that are new. */
  codeHashed(
    hashes: Int32Array,
    valueOf: (at: number) => string,
    codes: Uint32Array = new Uint32Array(hashes.length / 2),
  ): Uint32Array {
    const { slots } = this;
    for (let from = 0; from < codes.length; from += WINDOW) {
      const to = Math.min(from + WINDOW, codes.length);
      for (let at = from; at < to; at++) codes[at] = slots.touch(hashes[2 * at]);
      for (let at = from; at < to; at++) {
        const first = hashes[2 * at];
        const second = hashes[2 * at + 1];
        codes[at] = first === 0 ? 0 : slots.get(first, second) || this.add(first, second, valueOf(at));
      }
    }
    return codes;
  }

  private add(first: number, second: number, value: string): number {
    return this.slots.set(first, second, this.values.push(value) - 1);
  }
}
