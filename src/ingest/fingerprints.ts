import type { HashSlots } from '../normalize/hash-slots.js';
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

  /** Counts it once more, and gives its count. */
  countIn(counts: HashSlots): number {
    return counts.count(this.low, this.high);
  }

  isIn(counts: HashSlots): boolean {
    return counts.get(this.low, this.high) !== 0;
  }

  hex(): string {
    return hexOf(this.high) + hexOf(this.low);
  }
}

function hexOf(word: number): string {
  const digit = (shift: number) => DIGITS[(word >>> shift) & 15];
  return String.fromCharCode(digit(28), digit(24), digit(20), digit(16), digit(12), digit(8), digit(4), digit(0));
}
