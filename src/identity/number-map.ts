import { mix32 } from '../normalize/hash.js';

/** A map from positive whole numbers to indexes, for millions of entries. It holds at most `capacity` of them. */
export class NumberMap {
  private readonly keys: Float64Array;
  private readonly indexes: Int32Array;

  constructor(capacity: number) {
    const slots = 2 ** Math.ceil(Math.log2(capacity * 1.5 + 2));
    this.keys = new Float64Array(slots);
    this.indexes = new Int32Array(slots).fill(-1);
  }

  /** Maps each key to its place among them. */
  static of(keys: ArrayLike<number>): NumberMap {
    const map = new NumberMap(keys.length);
    for (let at = 0; at < keys.length; at++) map.set(keys[at], at);
    return map;
  }

  /** Makes a map of the plain data that serializing one leaves. */
  static revive(data: NumberMap): void {
    Object.setPrototypeOf(data, NumberMap.prototype);
  }

  /** -1 for a key that it does not hold. */
  get(key: number): number {
    return this.indexes[this.slotOf(key)];
  }

  set(key: number, index: number): void {
    const slot = this.slotOf(key);
    this.keys[slot] = key;
    this.indexes[slot] = index;
  }

  private slotOf(key: number): number {
    const mask = this.keys.length - 1;
    let slot = mix32((key >>> 0) ^ ((key / 2 ** 32) << 3)) & mask;
    while (this.keys[slot] !== key && this.keys[slot] !== 0) slot = (slot + 1) & mask;
    return slot;
  }
}
