import type { Blocks } from '../blocking.js';
import { gathered } from '../shared-arrays.js';

/** Some of one rule's blocks, as they go from task to task. Unlike `Blocks`, it holds nothing of other rows. */
export interface ListedBlocks {
  members: Uint32Array;
  starts: Uint32Array;
  /** By block. */
  keys: Uint32Array;
  isWindowed: Uint32Array;
}

export function listBlocks({ members, starts, keys, places }: Blocks): ListedBlocks {
  const firsts = gathered(members, starts.subarray(0, -1));
  const isWindowed = places ? gathered(places, firsts) : new Uint32Array(firsts.length);
  return { members, starts, keys: gathered(keys, firsts), isWindowed };
}

export function blocksAt(all: ListedBlocks, blocks: Uint32Array): ListedBlocks {
  const starts = new Uint32Array(blocks.length + 1);
  blocks.forEach((block, at) => (starts[at + 1] = starts[at] + all.starts[block + 1] - all.starts[block]));
  const members = new Uint32Array(starts[blocks.length]);
  blocks.forEach((block, at) => {
    for (let from = all.starts[block], to = starts[at]; to < starts[at + 1];) members[to++] = all.members[from++];
  });
  return { members, starts, keys: gathered(all.keys, blocks), isWindowed: gathered(all.isWindowed, blocks) };
}

/**
 * The blocks among `size` rows at hand, which `placeOf` numbers, with -1 for the others. A block that is not all at hand
 * is left out, but its rows keep their key, so that a later rule does not bring them together again.
 */
export function blocksAmong(listed: ListedBlocks, size: number, placeOf: (row: number) => number): Blocks {
  const keys = new Uint32Array(size);
  let places: Uint32Array | undefined;
  const members = new Uint32Array(size);
  const starts = [0];
  listed.keys.forEach((key, block) => {
    const [from, to] = [listed.starts[block], listed.starts[block + 1]];
    const start = starts[starts.length - 1];
    let end = start;
    for (let at = from; at < to; at++) {
      const row = placeOf(listed.members[at]);
      if (row < 0) continue;
      keys[(members[end++] = row)] = key;
      if (listed.isWindowed[block]) (places ??= new Uint32Array(size))[row] = at + 1;
    }
    if (end - start === to - from) starts.push(end);
  });
  const ends = Uint32Array.from(starts);
  return {
    keys,
    places,
    members: members.subarray(0, ends[ends.length - 1]),
    starts: ends,
    oversized: [],
    unsplitRows: 0,
  };
}
