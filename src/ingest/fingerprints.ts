import { hash32 } from '../normalize/hash.js';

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

  add(text: string): this {
    this.high = hash32(text, this.high) | 0;
    this.low = hash32(text, this.low) | 0;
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
const COUNT = 2;

/** Counts fingerprints in 12 bytes a slot. A `Map` would hold each text, and with it the piece it was cut from. */
export class FingerprintCounts {
  private slots = new Int32Array(SLOT << 10);
  private size = 0;

  /** How many times it has now been seen. */
  add({ high, low }: Fingerprint): number {
    if (this.size * SLOT * 4 >= this.slots.length * 3) this.grow();
    const at = this.claim(high, low);
    if (this.slots[at + COUNT] === 0) this.size++;
    return ++this.slots[at + COUNT];
  }

  has({ high, low }: Fingerprint): boolean {
    return this.slots[this.claim(high, low) + COUNT] !== 0;
  }

  /** A free slot stays free until it has a count. */
  private claim(high: number, low: number): number {
    const { slots } = this;
    let at = (low & (slots.length / SLOT - 1)) * SLOT;
    while (slots[at + COUNT] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) at = (at + SLOT) % slots.length;
    slots[at] = high;
    slots[at + 1] = low;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + COUNT] !== 0) this.slots[this.claim(old[at], old[at + 1]) + COUNT] = old[at + COUNT];
    }
  }
}
