import type { MentionSource } from '../mentions.js';
import type { Ladder, Profile } from './ladder.js';
import { Standing, type Unit } from './units.js';

export interface Cluster<P extends Profile> {
  units: Unit<P>[];
  /** Its first unit, whose standing is the cluster's. */
  leader: Unit<P>;
  standing: number;
  /** The distinct traits of its leading records. */
  traits: Map<string, P['traits']>;
  /** The units that a steward has said are not this entity. */
  barred: Unit<P>[];
  /** Its sources that have one row for each entity. */
  exclusiveSources: number[];
}

/** The growing clusters of units, and what stops two of them from joining. */
export class Clusters<P extends Profile> {
  private readonly byUnit: Cluster<P>[];

  constructor(
    private readonly ladder: Ladder<P>,
    units: readonly Unit<P>[],
    sources: readonly MentionSource[],
  ) {
    this.byUnit = units.map((unit) => ({
      units: [unit],
      leader: unit,
      standing: unit.standing,
      traits: new Map([[Object.values(unit.profile.traits).join('\t'), unit.profile.traits]]),
      barred: [],
      exclusiveSources: sources[unit.source].oneRowPerEntity ? [unit.source] : [],
    }));
  }

  of(unit: Unit<P>): Cluster<P> {
    return this.byUnit[unit.index];
  }

  keepApart(a: Unit<P>, b: Unit<P>): void {
    this.of(a).barred.push(b);
    this.of(b).barred.push(a);
  }

  areKeptApart(a: Cluster<P>, b: Cluster<P>): boolean {
    return a.barred.some((unit) => this.of(unit) === b);
  }

  conflict(a: Cluster<P>, b: Cluster<P>): string | undefined {
    if (a === b) return undefined;
    return this.areKeptApart(a, b) ? 'steward' : this.ruleAgainst(a, b);
  }

  ruleAgainst(a: Cluster<P>, b: Cluster<P>): string | undefined {
    if (a.exclusiveSources.some((source) => b.exclusiveSources.includes(source))) return 'one_row_per_entity';
    for (const left of a.traits.values()) {
      for (const right of b.traits.values()) {
        const reason = this.ladder.conflict(left, right);
        if (reason) return reason;
      }
    }
    return undefined;
  }

  join(a: Cluster<P>, b: Cluster<P>): void {
    if (a === b) return;
    const [kept, gone] = a.units.length >= b.units.length ? [a, b] : [b, a];
    // What a low-trust record claims must not keep others out of the entity that it attaches to.
    if (kept.standing === Standing.lowTrust && gone.standing > Standing.lowTrust) kept.traits.clear();
    if (gone.standing > Standing.lowTrust || kept.standing === Standing.lowTrust) {
      for (const [signature, traits] of gone.traits) kept.traits.set(signature, traits);
    }
    if (gone.leader.index < kept.leader.index) kept.leader = gone.leader;
    kept.standing = kept.leader.standing;
    kept.barred.push(...gone.barred);
    kept.exclusiveSources.push(...gone.exclusiveSources);
    for (const unit of gone.units) {
      kept.units.push(unit);
      this.byUnit[unit.index] = kept;
    }
  }
}
