import { distinctRows } from '../../linkage/distinct-rows.js';
import { compareMentions, selectMentions, type Mentions } from '../../linkage/mentions.js';
import type { Constraints, DoubtfulPair, Explanation, Match, Resolution, Resolver } from '../../linkage/resolver.js';
import { buildColumn, columnOf, mapColumn } from '../../linkage/table.js';
import type { KeyParts } from '../../normalize/address/key.js';
import { bind } from './bind.js';
import { blockingKeysOf, groupByKey, keyPartsAt, type KeyGroups } from './keys.js';

/** A row without a ZIP could still be in another ZIP of its city, one that no source has shown. */
const BY_CITY_PROBABILITY = 0.99;
const AMBIGUOUS_PROBABILITY = 0.5;
/** Stands for certainty, which has no finite weight. */
const CERTAIN_BITS = 20;

const methodOf = (byCity: number): string => (byCity ? 'street_and_city' : 'exact_key');
const probabilityOf = (byCity: number): number => (byCity ? BY_CITY_PROBABILITY : 1);

/**
 * Settled rows are grouped afresh, since keys need no scoring. So a new ZIP that makes a city's street line ambiguous
 * has the same effect in an incremental run as in a full one.
 */
function resolve(mentions: Mentions, constraints: Constraints): Resolution {
  const { size } = mentions.table;
  const groups = groupByKey(mentions);
  const { node, methods } = bind(mentions, groups, constraints);
  const { codes: cluster, firstRows: leaders } = distinctRows(size, [node]);
  const hasCompany = new Uint8Array(leaders.length);
  for (let row = 0; row < size; row++) {
    const leader = leaders[cluster[row]];
    if (leader === row) continue;
    hasCompany[cluster[row]] = 1;
    if (compareMentions(mentions, row, leader) < 0) leaders[cluster[row]] = row;
  }

  const probability = new Float32Array(size);
  for (let row = 0; row < size; row++)
    probability[row] = hasCompany[cluster[row]] ? probabilityOf(groups.byCity[row]) : 1;
  // Equal keys need no score for every pair: each row is linked to its address's first.
  const followers = cluster.map((_, row) => row).filter((row) => leaders[cluster[row]] !== row);
  return {
    model: { parameters: { rules: [methodOf(0), methodOf(1)] }, frequencies: new Uint8Array(), warnings: [] },
    cluster,
    clusterCount: leaders.length,
    probability,
    method: buildColumn(size, (row) =>
      hasCompany[cluster[row]] ? (methods.get(row) ?? methodOf(groups.byCity[row])) : 'unmatched',
    ),
    links: {
      left: followers.map((row) => leaders[cluster[row]]),
      right: followers,
      probability: Float32Array.from(followers, (row) =>
        Math.min(probability[row], probability[leaders[cluster[row]]]),
      ),
    },
    review: doubtsOf(groups, cluster, leaders, constraints),
  };
}

function doubtsOf(groups: KeyGroups, cluster: Uint32Array, leaders: number[], { same, different }: Constraints) {
  const pairKey = (a: number, b: number) => `${Math.min(cluster[a], cluster[b])} ${Math.max(cluster[a], cluster[b])}`;
  const closed = new Set(different.map(([a, b]) => pairKey(a, b)));
  const placed = new Set(same.flat().map((row) => cluster[row]));
  const doubts: DoubtfulPair[] = [];
  for (const [seeker, candidate] of groups.ambiguous) {
    if (cluster[seeker] === cluster[candidate] || placed.has(cluster[seeker])) continue;
    if (closed.has(pairKey(seeker, candidate))) continue;
    closed.add(pairKey(seeker, candidate));
    const [left, right] = [leaders[cluster[seeker]], leaders[cluster[candidate]]];
    doubts.push({ left, right, probability: AMBIGUOUS_PROBABILITY, reason: 'ambiguous' });
  }
  return doubts;
}

function match(mentions: Mentions, settled: Int32Array): Match[] {
  const { rows, keys } = blockingKeysOf(mentions);
  const holders = new Map<number, number[]>();
  const keysOfOpenRow = new Map<number, number[]>();
  rows.forEach((row, at) => {
    const [lists, key, value] = settled[row] < 0 ? [keysOfOpenRow, row, keys[at]] : [holders, keys[at], row];
    if (!lists.get(key)?.push(value)) lists.set(key, [value]);
  });
  return [...settled.keys()]
    .filter((row) => settled[row] < 0)
    .map((open): Match => {
      const near = [open, ...new Set(keysOfOpenRow.get(open)?.flatMap((key) => holders.get(key) ?? []))];
      const { group, byCity, ambiguous } = groupByKey(selectMentions(mentions, near));
      const joined = [...near.keys()].filter((at) => at > 0 && group[at] === group[0]);
      const rivals = ambiguous.flatMap(([seeker, rival]) => (group[seeker] === group[0] ? [rival] : []));
      const found = [...new Map((joined.length > 0 ? joined : rivals).map((at) => [settled[near[at]], at])).values()];
      if (found.length === 0) return { decision: 'none', reason: 'no_candidate', candidates: [] };
      const isSure = joined.length > 0 && found.length === 1;
      const candidates = found.map((at) => {
        const throughCity = joined.length > 0 ? byCity[0] ^ byCity[at] : 1;
        const probability = isSure ? probabilityOf(throughCity) : AMBIGUOUS_PROBABILITY;
        return { row: near[at], probability, matchType: methodOf(throughCity) };
      });
      return {
        decision: isSure ? 'match' : 'review',
        reason: isSure ? candidates[0].matchType : 'ambiguous',
        candidates,
      };
    });
}

/** The key decides alone, so it carries the whole weight; its parts show where two addresses differ. */
function explain(mentions: Mentions, left: number, right: number): Explanation {
  const { group, byCity } = groupByKey(selectMentions(mentions, [left, right]));
  const isSame = group[0] === group[1];
  const throughCity = byCity[0] | byCity[1];
  const [a, b] = [keyPartsAt(mentions, left), keyPartsAt(mentions, right)];
  const parts = (Object.keys(a) as (keyof KeyParts)[]).map((field) => {
    const level =
      a[field] === b[field] ? (a[field] ? 'agrees' : 'missing') : a[field] && b[field] ? 'differs' : 'one_side';
    return { field, level, weight: 0, left: a[field], right: b[field] };
  });
  const weight = isSame ? CERTAIN_BITS : -CERTAIN_BITS;
  const key = { field: 'match_key', level: isSame ? 'agrees' : 'differs', weight, left: '', right: '' };
  const { sources, source } = mentions;
  const isExclusive = source[left] === source[right] && sources[source[left]].oneRowPerEntity;
  return {
    prior: 0,
    fields: [key, ...parts],
    weight,
    probability: isSame ? probabilityOf(throughCity) : 0,
    matchType: isSame ? methodOf(throughCity) : 'none',
    stoppedBy: isExclusive ? 'one_row_per_entity' : undefined,
  };
}

export const addressResolver: Resolver = {
  resolve: (mentions, { constraints }) => Promise.resolve(resolve(mentions, constraints)),
  // By area, so that a share's addresses fall in few squares of the map.
  homeColumns: (table) => [mapColumn(columnOf(table, 'zip5'), (zip) => zip.slice(0, 4)), columnOf(table, 'city')],
  blockingKeys: blockingKeysOf,
  match,
  explain: (mentions, _model, left, right) => explain(mentions, left, right),
};
