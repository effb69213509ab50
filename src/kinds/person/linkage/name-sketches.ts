import { countBits, letterSet, MOST_LETTERS_APART } from '../../../linkage/similarity.js';
import type { Term } from '../../../linkage/spec.js';
import { textOf } from '../../../linkage/terms.js';
import { hash32 } from '../../../normalize/hash.js';
import { nicknamesOf } from '../../../normalize/name/nicknames.js';

const enum Part {
  Letters,
  Start,
  KinLow,
  KinHigh,
  Count,
}

/** A few bits about each given name. They rule out most pairs of names without a look at their texts. */
export class NameSketches {
  private readonly parts: Int32Array;

  constructor(private readonly term: Term) {
    this.parts = new Int32Array(Part.Count * term.hashes.length);
  }

  /** False where the two rows' names are surely no nickname, short form or misspelling of each other. */
  mayBeAlike(a: number, b: number): boolean {
    const { parts } = this;
    const first = this.placeOf(a);
    const second = this.placeOf(b);
    return (
      parts[first + Part.Start] === parts[second + Part.Start] ||
      countBits(parts[first] ^ parts[second]) <= MOST_LETTERS_APART ||
      this.mayBeKin(a, this, b)
    );
  }

  /** False where `a`'s name and the name that `other` has for `b` surely stand for no name in common. */
  mayBeKin(a: number, other: NameSketches, b: number): boolean {
    const first = this.placeOf(a);
    const second = other.placeOf(b);
    const low = this.parts[first + Part.KinLow] & other.parts[second + Part.KinLow];
    return low !== 0 && (this.parts[first + Part.KinHigh] & other.parts[second + Part.KinHigh]) !== 0;
  }

  private placeOf(row: number): number {
    const code = this.term.codes[row];
    if (this.parts[Part.Count * code] === 0) this.sketch(code);
    return Part.Count * code;
  }

  private sketch(code: number): void {
    const name = textOf(this.term, code);
    // A Bloom filter of the name and those that it can stand for. Initials and double names could be anything.
    let low = name.length === 1 || name.includes(' ') ? -1 : 0;
    let high = low;
    for (const kin of name ? [name, ...nicknamesOf(name)] : []) {
      if (kin.length < name.length) continue;
      const hash = hash32(kin);
      low |= 1 << hash;
      high |= 1 << (hash >>> 5);
    }
    this.parts.set([letterSet(name), hash32(name.slice(0, 3)), low, high], Part.Count * code);
  }
}
