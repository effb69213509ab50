import type { Blocks } from './blocking.js';
import { EdgeList, type Edges } from './edges.js';
import { NO_RULE, type Judge } from './judge.js';
import { forEachPair, type Partition } from './pairs.js';
import { oddsOf } from './scorer.js';

/** A pair weaker than this is dropped. One above it can still join by the evidence pooled over its two clusters. */
const POOLING_FLOOR = 1 / 64;

export interface Scoring {
  blocks: Blocks[];
  reviewThreshold: number;
  settled?: Int32Array;
}

/** Scores one partition of the blocks. Partitions are independent: any thread or process can take any. */
export function scorePartition(
  judge: Judge,
  { blocks, reviewThreshold, settled }: Scoring,
  partition: Partition,
): Edges {
  const { scorer, conflicts, methods } = judge;
  const floor = Math.max(Math.min(POOLING_FLOOR, oddsOf(reviewThreshold)), Number.MIN_VALUE);
  const edges = new EdgeList();
  forEachPair(blocks, partition, (a, b) => {
    if (settled !== undefined && settled[a] >= 0 && settled[b] >= 0) return;
    const scope = judge.scopeOf(a, b);
    const odds = scope === NO_RULE ? scorer.pair(a, b, floor) : methods.strengthen(scorer.pooled([a], [b]), scope);
    if (odds >= floor && !conflicts.ofRows(a, b)) edges.add(a, b, odds, scope === NO_RULE ? scorer.matchType() : scope);
  });
  return edges.toEdges();
}
