/**
 * Numbers distinct texts in the order they come; 0 is the missing value, ''.
 * A Map is three times slower on cells fresh from a file, since it leaves JavaScript to hash each one.
 */
export class Dictionary {
  readonly values: string[] = [''];
  /** Open addressing: a hash, then its code. */
  private slots = new Int32Array(32);

  code(value: string): number {
    if (value.length === 0) return 0;
    const hash = quickHash(value);
    const { slots, values } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let code = slots[slot + 1]; code !== 0; code = slots[slot + 1]) {
      if (slots[slot] === hash && values[code] === value) return code;
      slot = (slot + 2) & mask;
    }
    slots[slot] = hash;
    slots[slot + 1] = values.length;
    values.push(value);
    if (values.length * 4 > slots.length) this.grow();
    return values.length - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * (old.length < 1 << 18 ? 4 : 2)));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

// Codes do not depend on it. It differs in each process so that no file can be made whose values all collide.
const SEED = (Math.random() * 2 ** 32) | 0;

function quickHash(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x2c1b3c6d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x297a2d39);
  return hash ^ (hash >>> 16);
}
