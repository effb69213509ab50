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
    const differing = differingBits(keys, from, to);
    if (differing === 0) return;
    const bits = Math.min(DIGIT_BITS, 31 - Math.clz32(to - from));
    const shift = Math.max(0, 32 - Math.clz32(differing) - bits);
    const mask = (1 << bits) - 1;
    const ends = this.counters.pop() ?? new Uint32Array(DIGITS + 1);
    countDigits(keys, from, to, shift, mask, ends.fill(0, 0, mask + 2));
    addUp(ends, mask);
    this.deal(keys, rows, from, to, shift, mask, ends);
    keys.set(this.keys.subarray(0, to - from), from);
    rows.set(this.rows.subarray(0, to - from), from);
    this.sortBuckets(keys, rows, from, mask, ends);
    this.counters.push(ends);
  }

  // Each loop has a function to itself. V8 compiles a long loop while it runs, and whatever follows it unseen: that code
  // was thrown away on every call, thousands of times in some runs.

  private deal(
    keys: Uint32Array,
    rows: Uint32Array,
    from: number,
    to: number,
    shift: number,
    mask: number,
    next: Uint32Array,
  ): void {
    const { keys: dealtKeys, rows: dealtRows } = this;
    for (let at = from; at < to; at++) {
      const place = next[(keys[at] >>> shift) & mask]++;
      dealtKeys[place] = keys[at];
      dealtRows[place] = rows[at];
    }
  }

  private sortBuckets(keys: Uint32Array, rows: Uint32Array, from: number, mask: number, ends: Uint32Array): void {
    for (let digit = 0, start = from; digit <= mask; start = from + ends[digit++]) {
      if (from + ends[digit] - start > 1) this.sort(keys, rows, start, from + ends[digit]);
    }
  }

  private readonly counters: Uint32Array[] = [];
}

function differingBits(keys: Uint32Array, from: number, to: number): number {
  let differing = 0;
  for (let at = from + 1; at < to; at++) differing |= keys[at] ^ keys[from];
  return differing;
}

function countDigits(
  keys: Uint32Array,
  from: number,
  to: number,
  shift: number,
  mask: number,
  counts: Uint32Array,
): void {
  for (let at = from; at < to; at++) counts[((keys[at] >>> shift) & mask) + 1]++;
}

function addUp(counts: Uint32Array, last: number): void {
  for (let digit = 0; digit < last; digit++) counts[digit + 1] += counts[digit];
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
