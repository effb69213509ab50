import { contentHasher } from './blocking.js';
import { DisjointSets } from './disjoint-sets.js';
import type { Edges } from './edges.js';
import type { Judge } from './judge.js';

/** A strong pair has this many times the odds of the threshold. */
const STRENGTH = 4;
/** A group is beyond doubt when its weakest link is this many times as strong as any that leaves it. */
const MARGIN = 20;

/**
 * Marks the edges that need no weighing, which are most: those of a group whose rows all match each other strongly and
 * nothing else nearly so well, and those between rows that say the same. `isBound` rows are in a cluster already.
 */
export function plainEdges(judge: Judge, edges: Edges, matchOdds: number, isBound: Uint8Array): Uint8Array {
  const { left, right, odds } = edges;
  const { size, lowTrust } = judge.rows;
  const strongOdds = STRENGTH * matchOdds;
  const isPlain = new Uint8Array(left.length);
  const groups = new DisjointSets(size);
  for (let edge = 0; edge < left.length; edge++) {
    if (odds[edge] < strongOdds || lowTrust[left[edge]] || lowTrust[right[edge]]) continue;
    isPlain[edge] = 1;
    groups.join(left[edge], right[edge]);
  }

  const { cluster: groupOf, clusterCount } = groups.number();
  const members = new Uint32Array(clusterCount);
  const links = new Uint32Array(clusterCount);
  const weakest = new Float32Array(clusterCount).fill(Infinity);
  const strongestRival = new Float32Array(clusterCount);
  for (let row = 0; row < size; row++) {
    members[groupOf[row]]++;
    if (isBound[row]) strongestRival[groupOf[row]] = Infinity;
  }
  for (let edge = 0; edge < left.length; edge++) {
    const a = groupOf[left[edge]];
    const b = groupOf[right[edge]];
    if (a === b) {
      if (odds[edge] >= matchOdds) links[a]++;
      if (isPlain[edge]) weakest[a] = Math.min(weakest[a], odds[edge]);
    } else if (!lowTrust[left[edge]] && !lowTrust[right[edge]]) {
      strongestRival[a] = Math.max(strongestRival[a], odds[edge]);
      strongestRival[b] = Math.max(strongestRival[b], odds[edge]);
    }
  }

  const contentOf = contentHasher(judge.spec, judge.rows);
  // Rows of one content have the same suffix, so only the other exclusions can set them apart.
  const exclusions = judge.rows.exclusions.filter(({ rule }) => !judge.spec.exclusive.some((own) => own.rule === rule));
  const isFree = (row: number) =>
    !isBound[row] && !judge.conflicts.isDecided(row) && exclusions.every(({ values }) => values[row] === 0);
  for (let edge = 0; edge < left.length; edge++) {
    if (!isPlain[edge]) continue;
    const a = left[edge];
    const b = right[edge];
    const group = groupOf[a];
    const isClique = 2 * links[group] === members[group] * (members[group] - 1);
    if (isClique && weakest[group] > MARGIN * strongestRival[group]) continue;
    if (odds[edge] < MARGIN * strongOdds || contentOf(a) !== contentOf(b) || !isFree(a) || !isFree(b))
      isPlain[edge] = 0;
  }
  return isPlain;
}
