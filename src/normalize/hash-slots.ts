/** The two halves of a hash, then its number. */
const SLOT = 3;
const NUMBER = 2;

/**
 * Maps 64-bit hashes to positive numbers. A look-up reads one place in memory where a `Map` of texts reads four, and no
 * text is held, nor with it the piece of a file that it was cut from.
 */
export class HashSlots {
  // Up to 64 bytes, an array is made on the heap, which is several times quicker; a live match makes dozens.
  private slots = new Int32Array(SLOT * 4);
  private mask = 3;
  private size = 0;

  /** 0 where there is none. */
  get(first: number, second: number): number {
    return this.slots[this.find(first, second) + NUMBER];
  }

  set(first: number, second: number, number: number): number {
    if (this.put(first, second, number) && ++this.size * 8 > (this.mask + 1) * 5) this.grow();
    return number;
  }

  /** Adds one, and gives the new count. */
  count(first: number, second: number): number {
    return this.set(first, second, this.get(first, second) + 1);
  }

  /** Reads where a look-up would start. Many such reads in a row overlap, and leave the look-ups a warm cache. */
  touch(first: number): number {
    return this.slots[(first & this.mask) * SLOT + NUMBER];
  }

  /** The slot that holds the hash, or the free one where it belongs. */
  private find(first: number, second: number): number {
    const { slots, mask } = this;
    for (let place = first & mask; ; place = (place + 1) & mask) {
      const slot = place * SLOT;
      if (slots[slot + NUMBER] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot;
    }
  }

  /** Says whether the hash is new. */
  private put(first: number, second: number, number: number): boolean {
    const { slots } = this;
    const slot = this.find(first, second);
    const isNew = slots[slot + NUMBER] === 0;
    slots[slot] = first;
    slots[slot + 1] = second;
    slots[slot + NUMBER] = number;
    return isNew;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * (this.mask < 1 << 17 ? 4 : 2));
    this.mask = this.slots.length / SLOT - 1;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + NUMBER] !== 0) this.put(old[at], old[at + 1], old[at + NUMBER]);
    }
  }
}
