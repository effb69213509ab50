import { hash32 } from '../normalize/hash.js';
import { mixInto } from './build-terms.js';
import { combine } from './counts.js';
import type { Frequencies } from './frequencies.js';
import type { Judge } from './judge.js';
import { endOfRun, type KeySorter } from './key-sort.js';
import { extentOf, type Extent, type Rows } from './prepare.js';
import type { BlockingKeys } from './resolver.js';
import { gathered, sequence, sharedIntegers } from './shared-arrays.js';
import type { BlockingRule, HashedTerm, LinkageSpec, Term } from './spec.js';
import { hashAt } from './terms.js';

const DEFAULT_LIMIT = 60;
/** In a block that no term can split, each row is compared with this many of the rows most like it. */
export const WINDOW = 3;

/** One rule's blocks of two rows or more. */
export interface Blocks {
  /** Each row's block key, or 0. */
  keys: Uint32Array;
  /** The blocks' rows, block after block, and where each block starts. */
  members: Uint32Array;
  starts: Uint32Array;
  /** For rows in blocks that stayed oversized, their places in an order that puts like rows together; else 0. */
  places?: Uint32Array;
  oversized: number[];
  unsplitRows: number;
}

/** As much of the rows as blocking reads. */
export type HashedRows = Pick<Rows, 'size' | 'identity'> & { terms: Record<string, HashedTerm> };

/** The rules that the data has the terms for. */
export const usableRules = (spec: LinkageSpec, { has }: Extent, withBroad: boolean): BlockingRule[] =>
  spec.blocking.filter(({ on, broad }) => (withBroad || !broad) && on.every(has));

function firstKeys({ on, anyOrder }: Pick<BlockingRule, 'on' | 'anyOrder'>, { terms, size }: HashedRows): Uint32Array {
  const seed = hash32(on.join(' ')) || 1;
  const keys = sharedIntegers(size).fill(seed);
  if (!anyOrder) {
    for (const name of on) mixInto(keys, terms[name], true);
    return keys;
  }
  for (const { codes, hashes } of on.map((name) => terms[name])) {
    for (let row = 0; row < size; row++) {
      const hash = hashes[codes[row]];
      if (keys[row] !== 0) keys[row] = hash === 0 ? 0 : (keys[row] + hash) | 0 || 1;
    }
  }
  return keys;
}

/** A hash of all that a row says, for any set of columns that its table happens to have. */
export function contentHasher(spec: LinkageSpec, { terms }: Rows): (row: number) => number {
  const used = [...new Set(spec.comparisons.flatMap((comparison) => comparison.terms))];
  const present: Term[] = used.map((name) => terms[name]).filter((term) => !term.isEmpty);
  return (row) => {
    let content = 1;
    for (const term of present) if (hashAt(term, row) !== 0) content = combine(content, hashAt(term, row));
    return content;
  };
}

/** Groups the rows by a rule. A block that is too large, here or when the model was trained, is split. */
export function buildBlocks(
  rule: BlockingRule,
  rows: HashedRows,
  contentOf: (row: number) => number,
  stored: Frequencies,
  sorter: KeySorter,
): Blocks {
  const keys = firstKeys(rule, rows);
  const { sortedKeys, sorted, count } = keyedRows(keys);
  const limit = rule.limit ?? DEFAULT_LIMIT;
  const checksStored = stored.hasOversized;
  const blocks: Omit<Blocks, 'members' | 'starts'> = { keys, oversized: [], unsplitRows: 0 };
  // Blocks are packed at the front of `sorted`, over rows that have been dealt with.
  let kept = 0;
  const ends = new Uint32Array((count >> 1) + 1);
  let blockCount = 0;

  const keepInWindows = (start: number, end: number) => {
    for (let at = start; at < end; at++) sortedKeys[at] = rows.identity[sorted[at]];
    sorter.sort(sortedKeys, sorted, start, end);
    for (let at = start; at < end; at++) sortedKeys[at] = contentOf(sorted[at]);
    sorter.sort(sortedKeys, sorted, start, end);
    const places = (blocks.places ??= sharedIntegers(rows.size));
    for (let at = start; at < end; at++) places[(sorted[kept] = sorted[at])] = ++kept;
    ends[++blockCount] = kept;
    blocks.unsplitRows += end - start;
  };
  const group = (from: number, to: number, depth: number): void => {
    sorter.sort(sortedKeys, sorted, from, to);
    for (let start = from, end; start < to; start = end) {
      end = endOfRun(sortedKeys, start, to);
      if (end - start === 1) continue;
      const key = sortedKeys[start];
      const canSplit = depth < rule.splitBy.length;
      const most = canSplit ? limit : Math.max(limit, DEFAULT_LIMIT);
      if (end - start <= most && !(canSplit && checksStored && stored.isOversized(key))) {
        for (let at = start; at < end; at++) sorted[kept++] = sorted[at];
        ends[++blockCount] = kept;
        continue;
      }
      blocks.oversized.push(key);
      if (!canSplit) {
        keepInWindows(start, end);
        continue;
      }
      const term = rows.terms[rule.splitBy[depth]];
      for (let at = start; at < end; at++) keys[sorted[at]] = sortedKeys[at] = combine(key, hashAt(term, sorted[at]));
      group(start, end, depth + 1);
    }
  };
  group(0, count, 0);
  return { ...blocks, ...inRowOrder(sorted, ends.subarray(0, blockCount + 1), sorter) };
}

function keyedRows(keys: Uint32Array) {
  const [sortedKeys, sorted] = [new Uint32Array(keys.length), new Uint32Array(keys.length)];
  let count = 0;
  for (let row = 0; row < keys.length; row++) {
    sortedKeys[count] = keys[row];
    sorted[count] = row;
    count += +(keys[row] !== 0);
  }
  return { sortedKeys, sorted, count };
}

/** Orders the blocks by their first rows, so that scoring walks through memory instead of jumping about in it. */
function inRowOrder(sorted: Uint32Array, ends: Uint32Array, sorter: KeySorter): Pick<Blocks, 'members' | 'starts'> {
  const count = ends.length - 1;
  const blocks = sequence(count);
  const places = gathered(sorted, ends.subarray(0, count));
  sorter.sort(places, blocks);
  const starts = sharedIntegers(ends.length);
  for (let at = 0; at < count; at++) {
    places[blocks[at]] = starts[at];
    starts[at + 1] = starts[at] + ends[blocks[at] + 1] - ends[blocks[at]];
  }
  // Read in order and written all over, since memory makes a read wait but not a write.
  const members = sharedIntegers(ends[count]);
  for (let block = 0; block < count; block++) {
    for (let at = ends[block], to = places[block]; at < ends[block + 1]; at++) members[to++] = sorted[at];
  }
  return { members, starts };
}

/** The keys by which a later row finds its candidates: each rule's, split as far as training split it. */
export function storedKeys({
  spec,
  rows,
  frequencies,
  parameters,
}: Pick<Judge, 'spec' | 'rows' | 'frequencies' | 'parameters'>): BlockingKeys {
  const identifiers = spec.identifiers.filter(({ term }) => !rows.terms[term].isEmpty);
  const contentOf = contentHasher(spec, rows);
  let count = 0;
  const byRule = [
    ...usableRules(spec, extentOf(rows), parameters.broad_blocking),
    ...identifiers.map(({ term }) => ({ on: [term], splitBy: [] })),
  ].map((rule: BlockingRule) => {
    const keys = firstKeys(rule, rows);
    const splitters = rule.splitBy.map((name) => rows.terms[name]);
    for (let row = 0; row < keys.length; row++) {
      if (keys[row] === 0) continue;
      count++;
      for (let depth = 0; depth <= splitters.length && frequencies.isOversized(keys[row]); depth++) {
        keys[row] = combine(keys[row], depth < splitters.length ? hashAt(splitters[depth], row) : contentOf(row));
      }
    }
    return keys;
  });
  const found = { rows: new Uint32Array(count), keys: new Uint32Array(count) };
  for (let row = 0, at = 0; row < rows.size; row++) {
    for (const keys of byRule) {
      if (keys[row] === 0) continue;
      found.rows[at] = row;
      found.keys[at++] = keys[row];
    }
  }
  return found;
}
