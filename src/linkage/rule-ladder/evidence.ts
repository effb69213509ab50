import type { Ladder, Profile, Rung } from './ladder.js';
import { Standing, type Unit } from './units.js';

/** Past this many holders a key is crowded, and they are compared only with those of the highest standing. */
export const MAX_HOLDERS = 500;
export const HOLDERS_OF_A_CROWDED_KEY = 60;
/** A unit keeps only its best edges to each standing, so that memory grows with the rows and not with their pairs. */
const MAX_EDGES = 12;

/** What one rung says of two units. */
export interface Edge<P> {
  from: Unit<P>;
  to: Unit<P>;
  rung: Rung<P>;
  confidence: number;
}

const NO_EDGES: never[] = [];

/** Finds, on demand, the units that each rung ties to a unit. */
export class Evidence<P extends Profile> {
  /** For each rung and unit, the holders of each key that it shares with another. */
  private readonly company: (Unit<P>[][] | undefined)[][] = [];
  private readonly found: (Edge<P>[] | undefined)[][];
  /** How many keys have more holders than are compared. */
  crowdedKeys = 0;

  /** @param isCandidate Whether other units can be matched to this one. */
  constructor(
    private readonly ladder: Ladder<P>,
    private readonly units: readonly Unit<P>[],
    private readonly isCandidate: (unit: Unit<P>) => boolean,
  ) {
    this.found = ladder.rungs.map(() => new Array<Edge<P>[] | undefined>(units.length));
  }

  /** The edges of a unit on one rung. */
  edgesOf(from: Unit<P>, step: number): Edge<P>[] {
    const rung = this.ladder.rungs[step];
    const groups = (this.company[step] ??= this.groupByKey(rung))[from.index];
    return groups ? (this.found[step][from.index] ??= this.findEdges(from, rung, groups)) : NO_EDGES;
  }

  /** What a rung says of two units that share one of its keys. */
  judge(rung: Rung<P>, a: Unit<P>, b: Unit<P>): number {
    const lowTrust = a.standing === Standing.lowTrust || b.standing === Standing.lowTrust;
    if (rung.isIdentifier && lowTrust && !this.ladder.namesAgree(a.profile, b.profile)) return 0;
    if (rung.isApproximate && a.source === b.source && !a.profile.registered && !b.profile.registered) return 0;
    return rung.confidence(a.profile, b.profile);
  }

  private findEdges(from: Unit<P>, rung: Rung<P>, groups: Unit<P>[][]): Edge<P>[] {
    const edges: Edge<P>[] = [];
    for (const holders of groups) {
      for (const to of holders) {
        const confidence = to === from ? 0 : this.judge(rung, from, to);
        if (confidence > 0) edges.push({ from, to, rung, confidence });
      }
    }
    if (edges.length <= MAX_EDGES) return edges.length > 0 ? edges : NO_EDGES;
    const isSound = ({ to }: Edge<P>) => !this.ladder.conflict(from.profile.traits, to.profile.traits);
    const ranked = edges.filter(isSound).sort((a, b) => b.confidence - a.confidence || a.to.index - b.to.index);
    const kept = [0, 0, 0];
    return ranked.filter(({ to }) => kept[to.standing]++ < MAX_EDGES);
  }

  private groupByKey(rung: Rung<P>): (Unit<P>[][] | undefined)[] {
    const byKey = new Map<string, Unit<P>[]>();
    for (const unit of this.units) {
      for (const key of rung.keys(unit.profile)) if (!byKey.get(key)?.push(unit)) byKey.set(key, [unit]);
    }
    const company = new Array<Unit<P>[][] | undefined>(this.units.length);
    for (const sharers of byKey.values()) {
      if (sharers.length === 1) continue;
      const holders = sharers.filter(this.isCandidate);
      if (holders.length > MAX_HOLDERS) {
        holders.length = HOLDERS_OF_A_CROWDED_KEY;
        this.crowdedKeys++;
      }
      if (rung.identifies?.(leadingProfiles(holders)) === false) continue;
      for (const unit of sharers) (company[unit.index] ??= []).push(holders);
    }
    return company;
  }
}

/** Low-trust records cannot spoil a key for better ones. */
function leadingProfiles<P>(holders: Unit<P>[]): P[] {
  const trusted = holders.filter((unit) => unit.standing > Standing.lowTrust);
  return (trusted.length > 0 ? trusted : holders).map((unit) => unit.profile);
}
