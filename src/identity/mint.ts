import type { KindName } from '../kinds/fields.js';
import type { Kind } from '../kinds/kind.js';
import { compareMentions, type Mentions } from '../linkage/mentions.js';
import { concatArrays, sequence } from '../linkage/shared-arrays.js';
import { hash32, hash53, mix32 } from '../normalize/hash.js';
import { formatId, ID_COUNT, isFitToMint, NO_ID } from './id.js';
import { keyAt, recordOfKey, rowsByKey } from './mention-key.js';
import { NumberMap } from './number-map.js';

/** For each cluster that has no id, in order: the key of its founding mention, and the seed of its id. */
export interface Founders {
  keys: Float64Array;
  seeds: Float64Array;
}

export interface Mint {
  kind: KindName;
  load(recordIds: number[]): Promise<Mentions>;
  /** Which of these ids were ever minted before. Left out where none was. */
  findTaken?: (ids: string[]) => Promise<ReadonlySet<string>>;
}

const ASKED_AT_ONCE = 200_000;

/** A hash of the row's founding key, or 0 where it has none. */
export function foundingHash(kind: Kind, mentions: Mentions, row: number): number {
  const key = kind.foundingKey?.(mentions, row);
  return key ? hash53(key) : 0;
}

const compareRows = (mentions: Mentions, a: number, b: number): number =>
  mentions.trust[b] - mentions.trust[a] || compareMentions(mentions, a, b);

/** A cluster is founded by a row with a founding key, and among those by the most trusted. `ids` is by cluster. */
export function findFounders(kind: Kind, mentions: Mentions, cluster: Uint32Array, ids: Uint32Array): Founders {
  const founders = new Int32Array(ids.length).fill(-1);
  const seeds = new Float64Array(ids.length);
  for (let row = 0; row < cluster.length; row++) {
    const at = cluster[row];
    if (ids[at] !== NO_ID) continue;
    const isFirst = founders[at] < 0 || compareRows(mentions, row, founders[at]) < 0;
    if (!isFirst && seeds[at] !== 0) continue;
    const seed = foundingHash(kind, mentions, row);
    if (seed === 0 && (!isFirst || seeds[at] !== 0)) continue;
    founders[at] = row;
    seeds[at] = seed;
  }
  const keys = new Float64Array(ids.length);
  let count = 0;
  founders.forEach((row, at) => {
    if (row < 0) return;
    const { name } = mentions.sources[mentions.source[row]];
    keys[count] = keyAt(mentions, row);
    seeds[count++] = seeds[at] || hash53(`${name}\t${mentions.keys[row]}\t${mentions.part[row]}`);
  });
  return { keys: keys.subarray(0, count), seeds: seeds.subarray(0, count) };
}

/** Of founders with one seed, the first in rank keeps it, and each of the others is given one that follows from it. */
async function partTwins({ keys, seeds }: Founders, load: Mint['load']): Promise<void> {
  const lastWith = NumberMap.of(seeds);
  const twins = new Set<number>();
  seeds.forEach((seed, at) => {
    if (lastWith.get(seed) !== at) twins.add(at).add(lastWith.get(seed));
  });
  if (twins.size === 0) return;
  const mentions = await load([...new Set(Array.from(twins, (at) => recordOfKey(keys[at])))]);
  const rows = rowsByKey(mentions);
  const ranks = new Map<number, number>();
  for (const at of [...twins].sort((a, b) => compareRows(mentions, rows.get(keys[a]), rows.get(keys[b])))) {
    const rank = ranks.get(seeds[at]) ?? 0;
    ranks.set(seeds[at], rank + 1);
    if (rank > 0) seeds[at] = hash53(`${seeds[at]}\t${rank}`);
  }
}

/** Each seed has its own endless sequence of candidates. Stored ids began here, so it must never change. */
function candidate(seed: number, attempt: number): number {
  const low = mix32((seed >>> 0) + Math.imul(attempt, 0x9e3779b9));
  const high = mix32(Math.floor(seed / 2 ** 32) ^ low) >>> 11;
  return (high * 2 ** 32 + low) % ID_COUNT;
}

/**
 * The ids of each share's founders. They propose in rounds; of two that propose one id, the one with the lower seed gets
 * it and the other tries its next candidate, so neither the order of the rows nor their shares ever matter.
 */
export async function mintIds({ kind, load, findTaken }: Mint, shares: readonly Founders[]): Promise<Uint32Array[]> {
  const joined = (part: keyof Founders) =>
    concatArrays<Float64Array>(
      Float64Array,
      shares.map((share) => share[part]),
    );
  const seeds = joined('seeds');
  await partTwins({ keys: joined('keys'), seeds }, load);
  // Each kind starts elsewhere in a seed's sequence, or a row's address would spell out the id of its person.
  const attempts = new Uint32Array(seeds.length).fill(kind === 'person' ? 0 : hash32(kind) >>> 1);
  const ids = new Uint32Array(seeds.length);
  const owners = new NumberMap(seeds.length);
  const roundOf = new Uint16Array(seeds.length);

  const propose = (at: number): string => {
    for (;;) {
      const id = formatId(kind, (ids[at] = candidate(seeds[at], attempts[at]++)));
      if (ids[at] !== NO_ID && isFitToMint(id)) return id;
    }
  };
  for (let round = 0, waiting = sequence(seeds.length); waiting.length > 0; round++) {
    const refused: number[] = [];
    for (let from = 0; from < waiting.length; from += ASKED_AT_ONCE) {
      const some = waiting.subarray(from, from + ASKED_AT_ONCE);
      const proposed = Array.from(some, propose);
      const taken = await findTaken?.(proposed);
      some.forEach((at, place) => {
        roundOf[at] = round;
        const rival = owners.get(ids[at]);
        if (taken?.has(proposed[place]) || (rival >= 0 && (roundOf[rival] < round || seeds[rival] <= seeds[at]))) {
          refused.push(at);
          return;
        }
        if (rival >= 0) refused.push(rival);
        owners.set(ids[at], at);
      });
    }
    waiting = Uint32Array.from(refused);
  }
  let end = 0;
  return shares.map((share) => ids.subarray(end, (end += share.seeds.length)));
}
