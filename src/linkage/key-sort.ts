const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const INSERTION_LIMIT = 96;

/** Sorts rows by 32-bit keys, stably and in linear time. It keeps its scratch space between calls. */
export class KeySorter {
  private keys = new Uint32Array(0);
  private rows = new Uint32Array(0);

  /** Sorts `keys[from..to)` in place, and moves `rows` with them. */
  sort(keys: Uint32Array, rows: Uint32Array, from = 0, to = keys.length): void {
    const length = to - from;
    if (length <= INSERTION_LIMIT) return insertionSort(keys, rows, from, to);
    if (this.keys.length < length) [this.keys, this.rows] = [new Uint32Array(length), new Uint32Array(length)];
    this.distribute(keys, rows, from, to);
  }

  /** Deals the range into buckets by the highest bits in which its keys differ, then sorts each bucket. */
  private distribute(keys: Uint32Array, rows: Uint32Array, from: number, to: number): void {
    let differing = 0;
    for (let at = from + 1; at < to; at++) differing |= keys[at] ^ keys[from];
    if (differing === 0) return;
    const bits = Math.min(DIGIT_BITS, 31 - Math.clz32(to - from));
    const shift = Math.max(0, 32 - Math.clz32(differing) - bits);
    const mask = (1 << bits) - 1;
    const ends = this.counters.pop() ?? new Uint32Array(DIGITS + 1);
    ends.fill(0, 0, mask + 2);
    for (let at = from; at < to; at++) ends[((keys[at] >>> shift) & mask) + 1]++;
    for (let digit = 0; digit < mask; digit++) ends[digit + 1] += ends[digit];
    const { keys: dealtKeys, rows: dealtRows } = this;
    for (let at = from; at < to; at++) {
      const place = ends[(keys[at] >>> shift) & mask]++;
      dealtKeys[place] = keys[at];
      dealtRows[place] = rows[at];
    }
    keys.set(dealtKeys.subarray(0, to - from), from);
    rows.set(dealtRows.subarray(0, to - from), from);
    for (let digit = 0, start = from; digit <= mask; start = from + ends[digit++]) {
      const end = from + ends[digit];
      if (end - start > INSERTION_LIMIT) this.distribute(keys, rows, start, end);
      else if (end - start > 1) insertionSort(keys, rows, start, end);
    }
    this.counters.push(ends);
  }

  private readonly counters: Uint32Array[] = [];
}

function insertionSort(keys: Uint32Array, rows: Uint32Array, from: number, to: number): void {
  for (let next = from + 1; next < to; next++) {
    const key = keys[next];
    const row = rows[next];
    let at = next;
    for (; at > from && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1];
      rows[at] = rows[at - 1];
    }
    keys[at] = key;
    rows[at] = row;
  }
}

/** Where the run of equal keys that begins at `start` ends. */
export function endOfRun(keys: Uint32Array, start: number, to = keys.length): number {
  let end = start + 1;
  while (end < to && keys[end] === keys[start]) end++;
  return end;
}
