import { mergeMarks } from './conflicts.js';
import { LOW_TRUST_THRESHOLD, oddsBetween, shareOf, witnessesAmong, type Entity } from './entities.js';
import type { Judge } from './judge.js';
import type { DoubtfulPair, Thresholds } from './resolver.js';
import { probabilityOf } from './scorer.js';

/** Joins are made in rounds, each asking less than the one before, down to the threshold. */
const FIRST_ROUNDS = [0.99];
const MOST_ROUNDS = 8;
const MOST_RIVALS = 24;
const SURE_ODDS = 20;

export interface Node extends Entity {
  ties: Map<Node, Tie>;
}

/** What connects two entities: their strongest pair of rows, and the odds of the whole. */
interface Tie {
  a: Node;
  b: Node;
  left: number;
  right: number;
  method: number;
  /** The place of its pair among all, strongest first. */
  rank: number;
  odds: number;
  /** How many rows the two had when `odds` was worked out; -1 once the tie is gone. */
  weighedAt: number;
}

export type OnJoin = (a: Entity, b: Entity, probability: number, method: number) => void;

/**
 * Clusters one connected set of entities: strongest ties first, each weighed as whole entities and against its rivals.
 * Trusted entities are settled before any low-trust one attaches, so that the latter can never bring two together.
 */
export class Agglomeration {
  private readonly ties: Tie[] = [];

  constructor(
    private readonly judge: Judge,
    private readonly thresholds: Thresholds,
    private readonly onJoin: OnJoin,
  ) {}

  /** Pairs must come strongest first. */
  add(a: Node, b: Node, left: number, right: number, odds: number, method: number): void {
    const { lowTrust } = this.judge.rows;
    if ((a.isTrusted && lowTrust[left]) || (b.isTrusted && lowTrust[right]) || a.ties.has(b)) return;
    const tie = { a, b, left, right, method, rank: this.ties.length, odds, weighedAt: 2 };
    this.ties.push(tie);
    a.ties.set(b, tie);
    b.ties.set(a, tie);
  }

  /** Makes the joins, and adds to `review` the ties that are left in doubt. */
  run(review: DoubtfulPair[]): void {
    const { match } = this.thresholds;
    this.joinInRounds(2, match);
    if (this.ties.some(({ a, b }) => !a.isTrusted || !b.isTrusted)) {
      this.attachLowTrust(Math.max(match, LOW_TRUST_THRESHOLD));
      this.joinInRounds(0, Math.max(match, LOW_TRUST_THRESHOLD));
    }
    for (const tie of this.ties) {
      const probability = tie.weighedAt < 0 ? 0 : shareOf(this.oddsOf(tie), this.oddsOf(tie));
      if (probability === 0 || probability < this.thresholds.review) continue;
      const isTooWeak = trustedEnds(tie) < 2 && probability < LOW_TRUST_THRESHOLD;
      const reason = probability < match ? 'review_band' : isTooWeak ? 'low_trust' : 'ambiguous';
      review.push({ left: tie.left, right: tie.right, probability, reason });
    }
  }

  private joinInRounds(trusted: number, threshold: number): void {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const bar = Math.max(FIRST_ROUNDS[round] ?? 0, threshold);
      const open = this.ties.filter(
        (tie) => tie.weighedAt >= 0 && trustedEnds(tie) === trusted && probabilityOf(this.oddsOf(tie)) >= bar,
      );
      if (open.length > 1) open.sort((x, y) => y.odds - x.odds || x.rank - y.rank);
      let hasJoined = false;
      for (const tie of open) {
        const probability = tie.weighedAt < 0 ? 0 : this.againstRivals(tie, bar);
        if (probability < bar || probability === 0) continue;
        this.join(tie, probability);
        hasJoined = true;
      }
      if (!hasJoined && bar === threshold) return;
    }
  }

  /**
   * A neighbour that fits one side, but would not fit the two together, is another explanation of that side. Of the
   * ways to partition the three, those that join the tie have odds o(1 + together) against 1 + rival.
   */
  private againstRivals(tie: Tie, bar: number): number {
    const odds = this.oddsOf(tie);
    if (shareOf(odds, odds) < bar) return 0;
    const { a, b } = tie;
    if (a.ties.size === 1 && b.ties.size === 1) return shareOf(odds, odds);
    const rivals = new Map<Node, number>();
    for (const side of [a, b]) {
      let seen = 0;
      for (const [other, otherTie] of side.ties) {
        if (otherTie === tie || (a.isTrusted && !other.isTrusted)) continue;
        if (seen++ === MOST_RIVALS) break;
        if (this.fitsBoth(other, tie)) continue;
        rivals.set(other, Math.max(rivals.get(other) ?? 0, this.oddsOf(otherTie)));
      }
    }
    const { conflicts, scorer } = this.judge;
    let together: number[] | undefined;
    let total = odds;
    for (const [other, rivalOdds] of rivals) {
      let oddsTogether = 0;
      const canJoinBoth = a.isTrusted === other.isTrusted && rivalOdds > odds / 1000;
      if (canJoinBoth && !conflicts.between(a.marks, other.marks) && !conflicts.between(b.marks, other.marks)) {
        oddsTogether = scorer.pooled((together ??= [...a.witnesses, ...b.witnesses]), other.witnesses);
      }
      total += Math.max(0, (1 + rivalOdds) / (1 + oddsTogether) - 1);
    }
    return shareOf(odds, total);
  }

  /** By the odds last worked out, which spares weighing again what is plainly more of the same entity. */
  private fitsBoth(other: Node, { a, b }: Tie): boolean {
    const { conflicts } = this.judge;
    const fits = (side: Node) =>
      (side.ties.get(other)?.odds ?? 0) >= SURE_ODDS && !conflicts.between(side.marks, other.marks);
    return a.isTrusted === other.isTrusted && fits(a) && fits(b);
  }

  private attachLowTrust(threshold: number): void {
    const { firstIdentifier } = this.judge.methods;
    const nodes = new Set(
      this.ties.flatMap((tie) => (tie.weighedAt >= 0 && trustedEnds(tie) === 1 ? [tie.a, tie.b] : [])),
    );
    const chosen: [Tie, number][] = [];
    for (const node of nodes) {
      if (node.isTrusted) continue;
      let best: Tie | undefined;
      let total = 0;
      for (const [other, tie] of node.ties) {
        if (!other.isTrusted) continue;
        total += this.oddsOf(tie);
        if (!best || tie.odds > best.odds) best = tie;
      }
      if (!best) continue;
      const probability = shareOf(best.odds, total);
      if (probability >= (best.method >= firstIdentifier ? LOW_TRUST_THRESHOLD : threshold))
        chosen.push([best, probability]);
    }
    for (const [tie, probability] of chosen) {
      if (!this.judge.conflicts.between(tie.a.marks, tie.b.marks)) this.join(tie, probability);
    }
  }

  private oddsOf(tie: Tie): number {
    const rows = tie.a.rows.length + tie.b.rows.length;
    if (tie.weighedAt !== rows) {
      tie.odds = oddsBetween(this.judge, tie.a, tie.b, tie.method);
      tie.weighedAt = rows;
    }
    return tie.odds;
  }

  private join(tie: Tie, probability: number): void {
    const { a, b } = tie;
    this.onJoin(a, b, probability, tie.method);
    const keepsA = a.isTrusted === b.isTrusted ? a.rows.length >= b.rows.length : a.isTrusted;
    const kept = keepsA ? a : b;
    const gone = keepsA ? b : a;
    for (const row of gone.rows) kept.rows.push(row);
    kept.witnesses = witnessesAmong(this.judge, [...kept.witnesses, ...gone.witnesses]);
    kept.marks = mergeMarks(kept.marks, gone.marks);
    for (const [other, moved] of gone.ties) {
      other.ties.delete(gone);
      const present = kept.ties.get(other);
      // What only a low-trust record ties to an entity is no tie of the entity's.
      if (other === kept || kept.isTrusted !== gone.isTrusted || (present && present.rank < moved.rank)) {
        moved.weighedAt = -1;
        continue;
      }
      if (present) present.weighedAt = -1;
      if (moved.a === gone) moved.a = kept;
      else moved.b = kept;
      moved.weighedAt = 0;
      kept.ties.set(other, moved);
      other.ties.set(kept, moved);
    }
  }
}

const trustedEnds = ({ a, b }: Tie): number => Number(a.isTrusted) + Number(b.isTrusted);
