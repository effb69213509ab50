import type { Claims } from '../identity/identify.js';
import { rowsOf, type Groups } from '../linkage/groups.js';
import { sumOf } from '../normalize/sum.js';
import { warnOfLost } from '../stewardship/guidance.js';
import type { Outcome } from './outcome.js';
import type { ResolvedKind } from './publish/resolved.js';
import type { KindReport } from './report.js';

// Probabilities are 32-bit, so weights beyond this cannot be told apart.
const MAX_WEIGHT = 20;

const COUNTS = [
  'mentions',
  'entities',
  'duplicates',
  'created',
  'merged',
  'split',
  'retired',
  'review',
  'conflicts',
] as const;

/** The figures of one share, which add up to those of its kind. */
export type Tally = Pick<KindReport, (typeof COUNTS)[number] | 'match_weights' | 'cluster_sizes' | 'overlap'>;

export function kindReport({ kind, summaries, warnings }: ResolvedKind, wholeBecause: string | null): KindReport {
  const tallies = summaries.map(({ tally }) => tally);
  const counts = Object.fromEntries(COUNTS.map((name) => [name, sumOf(tallies, (tally) => tally[name])]));
  const ofTraining = new Set(summaries.flatMap(({ model }) => model?.warnings ?? []));
  return {
    kind: kind.name,
    whole_because: wholeBecause,
    trained: summaries.some(({ model }) => model),
    ...(counts as Pick<Tally, (typeof COUNTS)[number]>),
    updated: 0,
    warnings: [...ofTraining, ...warnings, ...warnOfLost(summaries.map(({ lost }) => lost))],
    match_weights: addBins(
      tallies.flatMap((tally) => tally.match_weights),
      'pairs',
      (a, b) => a.weight - b.weight,
    ),
    cluster_sizes: addBins(
      tallies.flatMap((tally) => tally.cluster_sizes),
      'entities',
      (a, b) => a.size - b.size,
    ),
    overlap: addBins(
      tallies.flatMap((tally) => tally.overlap),
      'entities',
      (a, b) => order(a.left, b.left) || order(a.right, b.right),
    ),
  };
}

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** The bins in order, with those that compare as equal added up. */
function addBins<Count extends string, Bin extends Record<Count, number>>(
  bins: Bin[],
  count: Count,
  compare: (a: Bin, b: Bin) => number,
): Bin[] {
  const sums: Bin[] = [];
  for (const bin of bins.sort(compare)) {
    const same = sums.length > 0 && compare(sums[sums.length - 1], bin) === 0 ? sums.pop() : undefined;
    sums.push({ ...bin, [count]: bin[count] + (same?.[count] ?? 0) });
  }
  return sums;
}

export function tallyOf({ mentions, resolution, settled }: Outcome, { counts }: Claims, clusters: Groups): Tally {
  const { created, merged, split, retired } = counts;
  const { sources, source } = mentions;
  const sizes = new Map<number, number>();
  const shared = new Uint32Array(sources.length ** 2);
  const lastClusterOf = new Int32Array(sources.length).fill(-1);
  const present: number[] = [];
  const totals = { mentions: 0, entities: 0, duplicates: 0 };

  for (let cluster = 0; cluster < resolution.clusterCount; cluster++) {
    const members = rowsOf(clusters, cluster);
    if (settled && members.every((row) => settled[row] >= 0)) continue;
    let count = 0;
    for (const row of members) {
      if (lastClusterOf[source[row]] !== cluster) present[count++] = source[row];
      lastClusterOf[source[row]] = cluster;
    }
    for (let a = 0; a < count; a++) for (let b = 0; b < count; b++) shared[present[a] * sources.length + present[b]]++;
    sizes.set(members.length, (sizes.get(members.length) ?? 0) + 1);
    totals.mentions += members.length;
    totals.duplicates += members.length - count;
    totals.entities++;
  }

  const overlap = sources.flatMap((left, a) =>
    sources.map((right, b) => ({
      left: left.name,
      right: right.name,
      entities: a <= b ? shared[a * sources.length + b] : 0,
    })),
  );
  return {
    ...totals,
    created,
    merged,
    split,
    retired,
    review: resolution.review.length,
    conflicts: resolution.review.filter((pair) => pair.reason.includes('conflict')).length,
    match_weights: weightHistogram(resolution.links.probability),
    cluster_sizes: [...sizes].map(([size, entities]) => ({ size, entities })),
    overlap: overlap.filter((pair) => pair.entities > 0),
  };
}

function weightHistogram(probabilities: Float32Array): KindReport['match_weights'] {
  const pairs = new Uint32Array(2 * MAX_WEIGHT + 1);
  for (const probability of probabilities) {
    const weight = Math.floor(Math.log2(probability / (1 - probability)));
    pairs[Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, weight)) + MAX_WEIGHT]++;
  }
  return Array.from(pairs, (count, at) => ({ weight: at - MAX_WEIGHT, pairs: count })).filter((bin) => bin.pairs > 0);
}
