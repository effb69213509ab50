import type { Kind } from '../kinds/kind.js';
import { compareMentions, type Mentions } from '../linkage/mentions.js';
import { hash32, hash53, mix32 } from '../normalize/hash.js';
import { formatId, ID_COUNT, isFitToMint, NO_ID } from './id.js';
import { contentAt } from './mention-key.js';
import { NumberMap } from './number-map.js';

export interface MintRequest {
  kind: Kind;
  mentions: Mentions;
  cluster: Uint32Array;
  /** By cluster. Those that are empty are filled. */
  ids: string[];
  /** Which of these ids were ever minted before. */
  findTaken(ids: string[]): Promise<ReadonlySet<string>>;
}

/** A hash of the row's founding key, or 0 where it has none. */
export function foundingHash(kind: Kind, mentions: Mentions, row: number): number {
  const key = kind.foundingKey?.(mentions, row);
  return key ? hash53(key) : 0;
}

/** Rows that share a source, key and part are told apart by what they say. */
function compareRows(mentions: Mentions, a: number, b: number): number {
  const order = mentions.trust[b] - mentions.trust[a] || compareMentions(mentions, a, b);
  if (order !== 0) return order;
  return contentAt(mentions, a) < contentAt(mentions, b) ? -1 : 1;
}

/** Each new cluster's founding row (one with a founding key, then the most trusted) and the seed of its id. */
function findFounders({ kind, mentions, cluster, ids }: MintRequest) {
  const founders = new Int32Array(ids.length).fill(-1);
  const seeds = new Float64Array(ids.length);
  for (let row = 0; row < cluster.length; row++) {
    const at = cluster[row];
    if (ids[at]) continue;
    const isFirst = founders[at] < 0 || compareRows(mentions, row, founders[at]) < 0;
    if (!isFirst && seeds[at] !== 0) continue;
    const seed = foundingHash(kind, mentions, row);
    if (seed === 0 && (!isFirst || seeds[at] !== 0)) continue;
    founders[at] = row;
    seeds[at] = seed;
  }
  founders.forEach((row, at) => {
    if (row < 0 || seeds[at] !== 0) return;
    seeds[at] = hash53(`${mentions.sources[mentions.source[row]].name}\t${mentions.keys[row]}\t${mentions.part[row]}`);
  });
  return { founders, seeds };
}

/** Each seed has its own endless sequence of candidates. Stored ids began here, so it must never change. */
function candidate(seed: number, attempt: number): number {
  const low = mix32((seed >>> 0) + Math.imul(attempt, 0x9e3779b9));
  const high = mix32(Math.floor(seed / 2 ** 32) ^ low) >>> 11;
  return (high * 2 ** 32 + low) % ID_COUNT;
}

/**
 * Gives an id to each cluster that has none. Clusters propose in rounds; of two that propose one id, the one with the
 * lower seed gets it and the other tries its next candidate, so the order of the rows never matters.
 */
export async function mintIds(request: MintRequest): Promise<void> {
  const { kind, mentions, ids } = request;
  const { founders, seeds } = findFounders(request);
  // Each kind starts elsewhere in a seed's sequence, or a row's address would spell out the id of its person.
  const attempts = new Uint32Array(ids.length).fill(kind.name === 'person' ? 0 : hash32(kind.name) >>> 1);
  const proposals = new Uint32Array(ids.length);
  let waiting: number[] = [];
  for (let at = 0; at < ids.length; at++) if (!ids[at]) waiting.push(at);
  const owners = new NumberMap(waiting.length);
  const roundOf = new Uint16Array(ids.length);

  const propose = (at: number) => {
    do {
      proposals[at] = candidate(seeds[at], attempts[at]++);
      ids[at] = formatId(kind.name, proposals[at]);
    } while (proposals[at] === NO_ID || !isFitToMint(ids[at]));
  };
  const outranks = (a: number, b: number) =>
    (seeds[a] - seeds[b] || compareRows(mentions, founders[a], founders[b])) < 0;

  for (let round = 0; waiting.length > 0; round++) {
    waiting.forEach(propose);
    const taken = await request.findTaken(waiting.map((at) => ids[at]));
    const refused: number[] = [];
    for (const at of waiting) {
      roundOf[at] = round;
      const rival = owners.get(proposals[at]);
      if ((taken.size > 0 && taken.has(ids[at])) || (rival >= 0 && (roundOf[rival] < round || outranks(rival, at)))) {
        refused.push(at);
        continue;
      }
      if (rival >= 0) refused.push(rival);
      owners.set(proposals[at], at);
    }
    waiting = refused;
  }
}
