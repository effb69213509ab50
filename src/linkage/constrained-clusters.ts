import { Conflicts, mergeMarks, STEWARD_RULE, type Exclusion, type Marks } from './conflicts.js';
import { DisjointSets } from './disjoint-sets.js';
import type { Constraints } from './resolver.js';

/**
 * Clusters that never come to hold a conflict. They begin with the settled rows and the stewards' "same" joined.
 * Offer joins strongest first, in an order that does not depend on the rows' positions.
 */
export class ConstrainedClusters {
  readonly sets: DisjointSets;
  readonly conflicts: Conflicts;
  /** By root, for clusters of several rows. */
  private readonly marks = new Map<number, Marks>();

  constructor(size: number, exclusions: readonly Exclusion[], { same, different, settled }: Constraints) {
    this.sets = new DisjointSets(size);
    this.conflicts = new Conflicts(exclusions, different);
    for (const [a, b] of same) this.force(a, b);
    const firstRows = new Map<number, number>();
    settled?.forEach((entity, row) => {
      if (entity < 0) return;
      const first = firstRows.get(entity);
      if (first === undefined) firstRows.set(entity, row);
      else this.force(first, row);
    });
  }

  find(row: number): number {
    return this.sets.find(row);
  }

  /** The rule that keeps the clusters of two rows apart. */
  conflict(a: number, b: number): string | undefined {
    const [rootA, rootB] = [this.find(a), this.find(b)];
    return rootA === rootB ? undefined : this.conflicts.between(this.marksOf(rootA), this.marksOf(rootB));
  }

  /** Joins the clusters of two rows, or returns the rule that forbids it. */
  join(a: number, b: number): string | undefined {
    const rule = this.conflict(a, b);
    if (!rule) this.merge(this.find(a), this.find(b));
    return rule;
  }

  number(): { cluster: Uint32Array; clusterCount: number } {
    return this.sets.number();
  }

  private force(a: number, b: number): void {
    if (this.conflict(a, b) !== STEWARD_RULE) this.merge(this.find(a), this.find(b));
  }

  private marksOf(root: number): Marks | undefined {
    return this.marks.get(root) ?? this.conflicts.marksOf(root);
  }

  private merge(rootA: number, rootB: number): void {
    if (rootA === rootB) return;
    const marks = mergeMarks(this.marksOf(rootA), this.marksOf(rootB));
    this.marks.delete(Math.max(rootA, rootB));
    const root = this.sets.join(rootA, rootB);
    if (marks) this.marks.set(root, marks);
  }
}
