import { mix32 } from '../normalize/hash.js';
import { sharedIntegers } from './shared-arrays.js';

/** One hash from two, never 0. Stored keys are made with it, so its values must never change. */
export const combine = (first: number, second: number): number => mix32(Math.imul(first, 0x9e3779b1) + second) || 1;

/** Whole numbers by hash (not 0), in one array that threads can share. */
export class Counts {
  private filled = 0;

  /** `slots` holds a key, then its count; open addressing. */
  constructor(public slots: Uint32Array = new Uint32Array(64)) {}

  static sizedFor(keys: number): Counts {
    return new Counts(new Uint32Array(4 << (32 - Math.clz32(keys | 3))));
  }

  static unpack(packed: Uint8Array): Counts {
    const view = new DataView(packed.buffer, packed.byteOffset, packed.byteLength);
    const counts = Counts.sizedFor(packed.length / 8);
    for (let at = 0; at < packed.length; at += 8) counts.add(view.getUint32(at, true), view.getUint32(at + 4, true));
    return counts;
  }

  copy(): Counts {
    const copy = new Counts(this.slots.slice());
    copy.filled = this.filled;
    return copy;
  }

  get(key: number): number {
    return this.slots[this.slotOf(key) + 1];
  }

  add(key: number, amount: number): void {
    const slot = this.slotOf(key);
    this.slots[slot + 1] += amount;
    if (this.slots[slot] !== 0) return;
    this.slots[slot] = key;
    if (++this.filled * 4 > this.slots.length) this.grow();
  }

  forEach(visit: (key: number, count: number) => void): void {
    const { slots } = this;
    for (let slot = 0; slot < slots.length; slot += 2) if (slots[slot] !== 0) visit(slots[slot], slots[slot + 1]);
  }

  /** The same bytes for the same counts, in whatever order they were added. */
  pack(): Uint8Array {
    const keys = new Uint32Array(this.filled);
    let filled = 0;
    this.forEach((key) => (keys[filled++] = key));
    keys.sort();
    const view = new DataView(new ArrayBuffer(8 * filled));
    for (let at = 0; at < filled; at++) {
      view.setUint32(8 * at, keys[at], true);
      view.setUint32(8 * at + 4, this.get(keys[at]), true);
    }
    return new Uint8Array(view.buffer);
  }

  private slotOf(key: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (key << 1) & mask;
    while (slots[slot] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const before = new Counts(this.slots);
    this.slots = sharedIntegers(2 * this.slots.length);
    this.filled = 0;
    before.forEach((key, count) => this.add(key, count));
  }
}
