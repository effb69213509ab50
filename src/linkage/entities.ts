import { mergeMarks, type Marks } from './conflicts.js';
import type { Judge } from './judge.js';

/** A larger cluster is weighed by this many of its rows. */
const MOST_WITNESSES = 10;
/** A low-trust record joins only from this probability, or from the threshold where that is higher. */
export const LOW_TRUST_THRESHOLD = 0.9;

/** A cluster while it is being built. */
export interface Entity {
  rows: number[];
  /** The rows that speak for it, by identity: only trusted ones, where it has any. */
  witnesses: number[];
  isTrusted: boolean;
  marks: Marks | undefined;
}

export function entityOf(judge: Judge, rows: number[]): Entity {
  let marks: Marks | undefined;
  for (const row of rows) marks = mergeMarks(marks, judge.conflicts.marksOf(row));
  const witnesses = witnessesAmong(judge, rows);
  return { rows, witnesses, isTrusted: !judge.rows.lowTrust[witnesses[0]], marks };
}

export function witnessesAmong({ rows: { lowTrust, identity } }: Judge, rows: readonly number[]): number[] {
  const witnesses: number[] = [];
  const isTrusted = rows.some((row) => !lowTrust[row]);
  for (const row of rows) {
    if (isTrusted && lowTrust[row]) continue;
    let at = witnesses.length;
    for (; at > 0 && identity[witnesses[at - 1]] > identity[row]; at--) {
      if (at < MOST_WITNESSES) witnesses[at] = witnesses[at - 1];
    }
    if (at < MOST_WITNESSES) witnesses[at] = row;
  }
  return witnesses;
}

/** The odds that two entities are one; 0 where they conflict. `method` is that of their strongest pair. */
export function oddsBetween(judge: Judge, a: Entity, b: Entity, method: number): number {
  if (judge.conflicts.between(a.marks, b.marks)) return 0;
  return judge.methods.strengthen(judge.scorer.pooled(a.witnesses, b.witnesses), method);
}

/** The probability of one of several exclusive candidates, whose odds sum to `total`. A model never makes it 1. */
export const shareOf = (odds: number, total: number): number => Math.min(odds / (1 + total), 1 - 1e-7);
