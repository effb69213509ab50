import { mix32 } from '../../normalize/hash.js';

const FIRST_SLOTS = 1 << 10;
const WHOLE = -1;
const EMPTY = -1;

/** The hash of a word without its letter at `skipped`. */
function hashWithout(word: string, skipped: number): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) {
    if (at !== skipped) hash = Math.imul(hash ^ word.charCodeAt(at), 0x9e3779b1) ^ (hash >>> 15);
  }
  return mix32(hash) | 0;
}

/** Files numbered words under themselves, whole and less any one letter. Two words one edit apart share such a key. */
export class DeletionIndex {
  /** An open hash table of pairs: a key's hash, and a word's number. */
  private slots = new Int32Array(2 * FIRST_SLOTS).fill(EMPTY);
  private size = 0;

  add(word: string, number: number): void {
    for (let skipped = WHOLE; skipped < word.length; skipped++) {
      if (3 * ++this.size > this.slots.length) this.grow();
      this.put(hashWithout(word, skipped), number);
    }
  }

  /** Adds the number of each word that shares a key with this one, and rarely of another. */
  collect(word: string, numbers: Set<number>): void {
    const { slots } = this;
    const mask = slots.length - 2;
    for (let skipped = WHOLE; skipped < word.length; skipped++) {
      const hash = hashWithout(word, skipped);
      for (let at = hash & mask; slots[at + 1] !== EMPTY; at = (at + 2) & mask) {
        if (slots[at] === hash) numbers.add(slots[at + 1]);
      }
    }
  }

  private put(hash: number, number: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let at = hash & mask;
    while (slots[at + 1] !== EMPTY) at = (at + 2) & mask;
    slots[at] = hash;
    slots[at + 1] = number;
  }

  private grow(): void {
    const { slots } = this;
    this.slots = new Int32Array(2 * slots.length).fill(EMPTY);
    for (let at = 0; at < slots.length; at += 2) if (slots[at + 1] !== EMPTY) this.put(slots[at], slots[at + 1]);
  }
}
