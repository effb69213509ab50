import { rowsOf } from '../linkage/groups.js';
import type { Identified } from './publish/identified.js';
import type { KindReport } from './report.js';

// Probabilities are 32-bit, so weights beyond this cannot be told apart.
const MAX_WEIGHT = 20;

export function kindReport({ outcome, identity, clusters }: Identified, wholeBecause: string | null): KindReport {
  const { kind, mentions, resolution, settled, guidance } = outcome;
  const { created, merged, split, retired } = identity.counts;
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
    kind: kind.name,
    whole_because: wholeBecause,
    trained: outcome.trained,
    ...totals,
    created,
    updated: 0,
    merged,
    split,
    retired,
    review: resolution.review.length,
    conflicts: resolution.review.filter((pair) => pair.reason.includes('conflict')).length,
    warnings: [...(outcome.trained ? resolution.model.warnings : []), ...outcome.warnings, ...guidance.warnings],
    match_weights: weightHistogram(resolution.links.probability),
    cluster_sizes: [...sizes].map(([size, entities]) => ({ size, entities })).sort((a, b) => a.size - b.size),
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
