import type { Ladder, Profile, Rung } from './ladder.js';
import { Standing, type Unit } from './units.js';

/** A record is compared with at most this many holders of a key: those of the highest standing. */
export const MAX_HOLDERS = 500;

/** What one rung says of two units. */
export interface Edge<P> {
  from: Unit<P>;
  to: Unit<P>;
  rung: Rung<P>;
  confidence: number;
}

/** Finds, on demand, the units that each rung ties to a unit. */
export class Evidence<P extends Profile> {
  private readonly holders: Map<string, Unit<P>[]>[];
  private readonly found: Map<Unit<P>, Edge<P>[]>[];
  /** How many keys have more holders than are compared. */
  crowdedKeys = 0;

  constructor(
    private readonly ladder: Ladder<P>,
    units: readonly Unit<P>[],
  ) {
    this.holders = ladder.rungs.map((rung) => this.indexKeys(rung, units));
    this.found = ladder.rungs.map(() => new Map<Unit<P>, Edge<P>[]>());
  }

  /** The edges of a unit on one rung, strongest first. */
  edgesOf(from: Unit<P>, step: number): Edge<P>[] {
    let edges = this.found[step].get(from);
    if (!edges) this.found[step].set(from, (edges = this.findEdges(from, step)));
    return edges;
  }

  /** What a rung says of two units that share one of its keys. */
  judge(rung: Rung<P>, a: Unit<P>, b: Unit<P>): number {
    const lowTrust = a.standing === Standing.lowTrust || b.standing === Standing.lowTrust;
    if (rung.isIdentifier && lowTrust && !this.ladder.namesAgree(a.profile, b.profile)) return 0;
    if (rung.isApproximate && a.source === b.source && !a.profile.registered && !b.profile.registered) return 0;
    return rung.confidence(a.profile, b.profile);
  }

  private findEdges(from: Unit<P>, step: number): Edge<P>[] {
    const rung = this.ladder.rungs[step];
    const edges: Edge<P>[] = [];
    for (const key of rung.keys(from.profile)) {
      for (const to of this.holders[step].get(key) ?? []) {
        const confidence = to === from ? 0 : this.judge(rung, from, to);
        if (confidence > 0) edges.push({ from, to, rung, confidence });
      }
    }
    return edges.sort((a, b) => b.confidence - a.confidence || a.to.index - b.to.index);
  }

  private indexKeys(rung: Rung<P>, units: readonly Unit<P>[]): Map<string, Unit<P>[]> {
    const byKey = new Map<string, Unit<P>[]>();
    for (const unit of units) {
      for (const key of rung.keys(unit.profile)) {
        const holders = byKey.get(key);
        if (holders) holders.push(unit);
        else byKey.set(key, [unit]);
      }
    }
    for (const [key, holders] of byKey) {
      if (holders.length > MAX_HOLDERS) {
        holders.length = MAX_HOLDERS;
        this.crowdedKeys++;
      }
      if (holders.length > 1 && rung.identifies?.(leadingProfiles(holders)) === false) byKey.delete(key);
    }
    return byKey;
  }
}

/** Low-trust records cannot spoil a key for better ones. */
function leadingProfiles<P>(holders: Unit<P>[]): P[] {
  const trusted = holders.filter((unit) => unit.standing > Standing.lowTrust);
  return (trusted.length > 0 ? trusted : holders).map((unit) => unit.profile);
}
