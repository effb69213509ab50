// Codes do not depend on the seeds. They are fixed so that hashes made in one thread or process hold in another.
const FIRST_SEED = 0x3c6ef372;
const SECOND_SEED = 0x1b873593;
/** The two halves of a hash, then the code. */
const SLOT = 3;
/** Look-ups whose slots are fetched from memory together. */
const WINDOW = 64;

/** Writes the 64-bit hash of part of a text to `into[at]` and `into[at + 1]`. Only empty text has a first half of 0. */
function hashRange(text: string, start: number, end: number, into: Int32Array, at: number): void {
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
 * Coding waits on memory, not on arithmetic, so texts are told apart by 64 bits of hash alone: that reads one place
 * where a Map reads four. Among two million distinct values, two share a hash in one data set in ten million.
 */
export class Dictionary {
  readonly values: string[] = [''];
  private slots = new Int32Array(SLOT * 16);
  private mask = 15;
  private readonly hash = new Int32Array(2);

  code(value: string): number {
    return this.codeOfRange(value, 0, value.length);
  }

  /** Cuts the text only when the value is new. */
  codeOfRange(text: string, start: number, end: number): number {
    if (start === end) return 0;
    const { hash } = this;
    hashRange(text, start, end, hash, 0);
    const slot = this.find(hash[0], hash[1]);
    return this.slots[slot + 2] || this.insert(slot, hash[0], hash[1], text.slice(start, end));
  }

  /** The codes of many values, several times faster than one by one. `valueOf` may be asked twice. */
  codeAll(count: number, valueOf: (at: number) => string): Uint32Array {
    return this.codeHashed(hashAll(count, valueOf), valueOf);
  }

  /** `valueOf` is asked only for values that are new. */
  codeHashed(hashes: Int32Array, valueOf: (at: number) => string): Uint32Array {
    const codes = new Uint32Array(hashes.length / 2);
    for (let from = 0; from < codes.length; from += WINDOW) {
      const to = Math.min(from + WINDOW, codes.length);
      const { slots, mask } = this;
      // No read here depends on another, so the processor overlaps them, and the look-ups below find a warm cache.
      for (let at = from; at < to; at++) codes[at] = slots[(hashes[2 * at] & mask) * SLOT + 2];
      for (let at = from; at < to; at++) {
        const first = hashes[2 * at];
        const second = hashes[2 * at + 1];
        if (first === 0) codes[at] = 0;
        else {
          const slot = this.find(first, second);
          codes[at] = this.slots[slot + 2] || this.insert(slot, first, second, valueOf(at));
        }
      }
    }
    return codes;
  }

  /** The slot that holds the hash, or the free one where it belongs. */
  private find(first: number, second: number): number {
    const { slots, mask } = this;
    for (let place = first & mask; ; place = (place + 1) & mask) {
      const slot = place * SLOT;
      if (slots[slot] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot;
    }
  }

  private insert(slot: number, first: number, second: number, value: string): number {
    const code = this.values.push(value) - 1;
    this.fill(slot, first, second, code);
    if (code * 8 > this.mask * 5) this.grow();
    return code;
  }

  private fill(slot: number, first: number, second: number, code: number): void {
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = code;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * (this.mask < 1 << 13 ? 4 : 2));
    this.mask = this.slots.length / SLOT - 1;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from] !== 0) this.fill(this.find(old[from], old[from + 1]), old[from], old[from + 1], old[from + 2]);
    }
  }
}
