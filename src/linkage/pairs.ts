import { WINDOW, type Blocks } from './blocking.js';

export type PairVisitor = (a: number, b: number) => void;

/** One of `count` even stretches of the rows. It holds the blocks that begin in it, so partitions share no pair. */
export interface Partition {
  index: number;
  count: number;
}

/** The first of a partition's blocks, and the one after its last. */
function blocksIn({ keys, members, starts }: Blocks, { index, count }: Partition): [number, number] {
  const firstBlockFrom = (row: number): number => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (members[starts[middle]] < row) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const firstOf = (partition: number) => firstBlockFrom(Math.floor((keys.length * partition) / count));
  return [firstOf(index), firstOf(index + 1)];
}

export function forEachPair(all: Blocks[], partition: Partition, visit: PairVisitor): void {
  all.forEach((blocks, rule) => {
    const [first, end] = blocksIn(blocks, partition);
    for (let block = first; block < end; block++) visitBlock(all, rule, block, visit);
  });
}

/** One block in `every`, chosen by key: the same in any order of the rows, and nearly so as the data grows. */
export const isSampled = (blockKey: number, every: number): boolean => blockKey < 2 ** 32 / every;

export function forEachSampledPair(all: Blocks[], every: number, visit: PairVisitor): void {
  all.forEach(({ keys, members, starts }, rule) => {
    for (let block = 0; block < starts.length - 1; block++) {
      if (isSampled(keys[members[starts[block]]], every)) visitBlock(all, rule, block, visit);
    }
  });
}

function visitBlock(all: Blocks[], rule: number, block: number, visit: PairVisitor): void {
  const { members, starts, places } = all[rule];
  const end = starts[block + 1];
  const reach = places !== undefined && places[members[end - 1]] !== 0 ? WINDOW : end - starts[block];
  for (let first = starts[block]; first < end - 1; first++) {
    const a = members[first];
    const last = Math.min(end - 1, first + reach);
    for (let second = first + 1; second <= last; second++) {
      if (!metBefore(all, rule, a, members[second])) visit(a, members[second]);
    }
  }
}

/** A pair belongs to the first rule that brings it together. */
function metBefore(all: Blocks[], rule: number, a: number, b: number): boolean {
  for (let earlier = 0; earlier < rule; earlier++) {
    const { keys, places } = all[earlier];
    if (keys[a] !== keys[b] || keys[a] === 0) continue;
    if (places === undefined || Math.abs(places[a] - places[b]) <= WINDOW) return true;
  }
  return false;
}
