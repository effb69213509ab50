import { mix32 } from '../normalize/hash.js';

const DIGITS = Buffer.from('0123456789abcdef');

/** 64 bits that stand for a sequence of texts. Keys are made of them, so their values must never change. */
export class Fingerprint {
  high = 1;
  low = 2;

  static fromHex(hex: string): Fingerprint {
    const print = new Fingerprint();
    print.high = Number.parseInt(hex.slice(0, 8), 16) | 0;
    print.low = Number.parseInt(hex.slice(8), 16) | 0;
    return print;
  }

  reset(): this {
    this.high = 1;
    this.low = 2;
    return this;
  }

  add(text: string): this {
    let { high, low } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      high = Math.imul(high ^ code, 0x5bd1e995);
      high ^= high >>> 13;
      low = Math.imul(low ^ code, 0x2c1b3c6d);
      low ^= low >>> 15;
    }
    this.high = mix32(high + text.length) | 0;
    this.low = mix32(low ^ this.high) | 0;
    return this;
  }

  hex(): string {
    return hexOf(this.high) + hexOf(this.low);
  }
}

function hexOf(word: number): string {
  const digit = (shift: number) => DIGITS[(word >>> shift) & 15];
  return String.fromCharCode(digit(28), digit(24), digit(20), digit(16), digit(12), digit(8), digit(4), digit(0));
}

const SLOT = 3;
const VALUE = 2;

/**
 * Maps fingerprints to positive numbers, in one read of memory. A `Map` of texts takes several, and holds each text
 * together with the piece of the file that it was cut from.
 */
export class FingerprintMap {
  private slots = new Int32Array(SLOT << 4);
  private mask = (1 << 4) - 1;
  private size = 0;
  /** Takes what `prefetch` reads, or the compiler would leave the reading out. */
  prefetched = 0;

  /** 0 where there is none. */
  get({ high, low }: Fingerprint): number {
    return this.slots[this.find(high, low) + VALUE];
  }

  set({ high, low }: Fingerprint, value: number): number {
    if (this.put(high, low, value) && ++this.size > this.mask * 0.6) this.grow();
    return value;
  }

  /** Reads the slots of many at once, so that the waits for memory overlap. */
  prefetch(prints: readonly Fingerprint[], count: number): void {
    for (let at = 0; at < count; at++) this.prefetched |= this.slots[(prints[at].low & this.mask) * SLOT];
  }

  /** Adds one, and gives the new count. */
  count(print: Fingerprint): number {
    return this.set(print, this.get(print) + 1);
  }

  private find(high: number, low: number): number {
    const { slots, mask } = this;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const at = slot * SLOT;
      if (slots[at + VALUE] === 0 || (slots[at] === high && slots[at + 1] === low)) return at;
    }
  }

  /** Says whether the fingerprint is new. */
  private put(high: number, low: number, value: number): boolean {
    const at = this.find(high, low);
    const isNew = this.slots[at + VALUE] === 0;
    this.slots[at] = high;
    this.slots[at + 1] = low;
    this.slots[at + VALUE] = value;
    return isNew;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let at = 0; at < old.length; at += SLOT)
      if (old[at + VALUE] !== 0) this.put(old[at], old[at + 1], old[at + VALUE]);
  }
}
