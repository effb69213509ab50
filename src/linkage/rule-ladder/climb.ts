import type { Mentions } from '../mentions.js';
import type { Constraints } from '../resolver.js';
import { Clusters, type Cluster } from './clusters.js';
import { Evidence, type Edge } from './evidence.js';
import type { Ladder, Profile } from './ladder.js';
import { buildUnits, isOpen, Standing, type Unit } from './units.js';

/** Candidates whose confidence is this close to the best one's are its rivals. */
const RIVAL_MARGIN = 0.008;

/** Who seeks a match, and among whom. Each record tries those above it before its equals. */
interface Round {
  seekers: number;
  upward: boolean;
}

const ROUNDS: Round[] = [
  { seekers: Standing.registered, upward: false },
  { seekers: Standing.trusted, upward: true },
  { seekers: Standing.trusted, upward: false },
  { seekers: Standing.lowTrust, upward: true },
  { seekers: Standing.lowTrust, upward: false },
];

export interface Basis {
  method: string;
  confidence: number;
}

const MANUAL: Basis = { method: 'manual', confidence: 1 };

/** Takes every record up a ladder. Nothing in it depends on the order of the rows. */
export class Climb<P extends Profile> {
  readonly units: Unit<P>[];
  readonly unitOfRow: Unit<P>[];
  readonly clusters: Clusters<P>;
  readonly evidence: Evidence<P>;
  /** Why each unit that was joined is in its cluster. */
  readonly basis = new Map<Unit<P>, Basis>();
  readonly joins: Omit<Edge<P>, 'rung'>[] = [];
  /** Clusters that fit several entities equally well: the rung on which they did, and the edges to the rivals. */
  readonly torn = new Map<Cluster<P>, { step: number; rivals: Edge<P>[] }>();

  constructor(
    readonly ladder: Ladder<P>,
    private readonly mentions: Mentions,
    private readonly constraints: Constraints,
    private readonly threshold: number,
    isCandidate: (unit: Unit<P>) => boolean = () => true,
  ) {
    ({ units: this.units, unitOfRow: this.unitOfRow } = buildUnits(ladder, mentions, constraints));
    this.clusters = new Clusters(ladder, this.units, mentions.sources);
    this.evidence = new Evidence(ladder, this.units, isCandidate);
    this.forEachSharing(
      (unit) => (isOpen(unit) ? [] : [`${unit.settled}`]),
      (first, unit) => this.clusters.join(this.clusters.of(first), this.clusters.of(unit)),
    );
  }

  run(): this {
    this.bind();
    for (const round of ROUNDS) {
      // A record that has just been matched brings its own keys to its entity, so the higher rungs are tried again.
      const units = this.units.filter((unit) => unit.standing === round.seekers);
      let step = 0;
      while (step < this.ladder.rungs.length) step = this.tryRung(round, units, step) ? 0 : step + 1;
    }
    this.forEachSharing(
      (unit) => (unit.referenceKey ? [unit.referenceKey] : []),
      (first, unit) => {
        const [open, other] = isOpen(unit) ? [unit, first] : [first, unit];
        const [seeker, host] = [this.clusters.of(open), this.clusters.of(other)];
        if (isOpen(open) && seeker.units.length === 1 && !this.clusters.conflict(seeker, host))
          this.clusters.join(host, seeker);
      },
    );
    return this;
  }

  /** The best edge from a cluster to each other cluster that `accepts` and that it could join, strongest first. */
  candidates(cluster: Cluster<P>, step: number, accepts: (edge: Edge<P>) => boolean): Edge<P>[] {
    const edges: Edge<P>[] = [];
    for (const unit of cluster.units) {
      if (!this.speaksFor(unit)) continue;
      for (const edge of this.evidence.edgesOf(unit, step)) {
        if (this.clusters.of(edge.to) !== cluster && this.speaksFor(edge.to) && accepts(edge)) edges.push(edge);
      }
    }
    if (edges.length === 0) return edges;
    const best = new Map<Cluster<P>, Edge<P>>();
    for (const edge of edges.sort(strongestFirst)) {
      if (!best.has(this.clusters.of(edge.to))) best.set(this.clusters.of(edge.to), edge);
    }
    return [...best].filter(([other]) => !this.clusters.conflict(cluster, other)).map(([, edge]) => edge);
  }

  /** A low-trust record that has attached to a better entity draws nothing else to it. */
  speaksFor(unit: Unit<P>): boolean {
    return unit.standing > Standing.lowTrust || this.clusters.of(unit).standing === Standing.lowTrust;
  }

  /** Equal rows of a source that has one row for each entity: nothing says which of them a match would be. */
  areLookalikes(unit: Unit<P>): boolean {
    return unit.rows.length > 1 && isOpen(unit) && this.mentions.sources[unit.source].oneRowPerEntity;
  }

  /** Joins what is given rather than inferred: stewards' decisions, enforced links and shared keys. */
  private bind(): void {
    const { clusters, unitOfRow } = this;
    const { same, different } = this.constraints;
    for (const [a, b] of different) clusters.keepApart(unitOfRow[a], unitOfRow[b]);
    for (const [a, b] of same) {
      const [lower, higher] = [unitOfRow[a], unitOfRow[b]].sort((x, y) => y.index - x.index);
      this.join(lower, higher, MANUAL);
      this.basis.set(lower, MANUAL);
    }
    const enforce = (method: string, holds: (a: Unit<P>, b: Unit<P>) => boolean) => (first: Unit<P>, unit: Unit<P>) => {
      const [host, seeker] = [clusters.of(first), clusters.of(unit)];
      if (host === seeker || !(isOpen(first) || isOpen(unit))) return;
      if (!this.speaksFor(first) || !this.speaksFor(unit)) return;
      if (!clusters.areKeptApart(host, seeker) && holds(first, unit)) this.join(unit, first, { method, confidence: 1 });
    };
    const namesAgree = (a: Unit<P>, b: Unit<P>) => this.ladder.namesAgree(a.profile, b.profile);
    this.forEachSharing(
      (unit) => unit.links,
      enforce('enforced_link', (a, b) => b.standing > Standing.lowTrust || namesAgree(a, b)),
    );
    this.forEachSharing(
      (unit) => (unit.sharedKey ? [unit.sharedKey] : []),
      enforce('shared_key', (a, b) => namesAgree(a, b) && !this.ladder.conflict(a.profile.traits, b.profile.traits)),
    );
  }

  private forEachSharing(keysOf: (unit: Unit<P>) => string[], visit: (first: Unit<P>, unit: Unit<P>) => void): void {
    const firsts = new Map<string, Unit<P>>();
    for (const unit of this.units) {
      for (const key of keysOf(unit)) {
        const first = firsts.get(key);
        if (first) visit(first, unit);
        else firsts.set(key, unit);
      }
    }
  }

  /** Lets every seeker choose before any is joined, and says whether any was. */
  private tryRung({ seekers, upward }: Round, units: Unit<P>[], step: number): boolean {
    const { clusters, torn } = this;
    if (seekers === Standing.registered && this.ladder.rungs[step].isApproximate) return false;
    const accepts = ({ to, confidence }: Edge<P>) => {
      const host = clusters.of(to);
      const fits = upward ? host.standing > seekers : host.standing === seekers;
      return fits && confidence >= this.threshold && !this.areLookalikes(to);
    };
    const chosen: Edge<P>[] = [];
    for (const unit of units) {
      const cluster = clusters.of(unit);
      if (cluster.leader !== unit || this.areLookalikes(unit)) continue;
      if (step >= (torn.get(cluster)?.step ?? Infinity)) continue;
      const candidates = this.candidates(cluster, step, accepts);
      if (candidates.length === 0) continue;
      const rivals = rivalsAmong(candidates);
      const undecided = upward ? rivals.length > 1 : this.excludeEachOther(rivals);
      if (undecided) torn.set(cluster, { step, rivals });
      else chosen.push(...rivals);
    }

    let joined = false;
    for (const { from, to, rung, confidence } of chosen.sort(strongestFirst)) {
      const [seeker, host] = [clusters.of(from), clusters.of(to)];
      if (seeker === host || !(isOpen(from) || isOpen(to)) || clusters.conflict(seeker, host)) continue;
      if (!upward && step >= (torn.get(host)?.step ?? Infinity)) continue;
      torn.delete(seeker);
      torn.delete(host);
      this.join(from, to, { method: rung.method, confidence });
      joined = true;
    }
    return joined;
  }

  private excludeEachOther(rivals: Edge<P>[]): boolean {
    const hosts = rivals.map((edge) => this.clusters.of(edge.to));
    return hosts.some((host, at) => hosts.slice(0, at).some((other) => this.clusters.conflict(host, other)));
  }

  private join(from: Unit<P>, to: Unit<P>, basis: Basis): void {
    const [seeker, host] = [this.clusters.of(from), this.clusters.of(to)];
    if (seeker.units.length === 1) this.basis.set(from, basis);
    if (host.units.length === 1 && to.standing !== Standing.registered) this.basis.set(to, basis);
    this.joins.push({ from, to, confidence: basis.confidence });
    this.clusters.join(seeker, host);
  }
}

const strongestFirst = <P>(a: Edge<P>, b: Edge<P>): number =>
  b.confidence - a.confidence || a.from.index - b.from.index || a.to.index - b.to.index;

/** The best of the candidates, and those too close to it to call. */
export const rivalsAmong = <P>(candidates: Edge<P>[]): Edge<P>[] =>
  candidates.filter((edge) => edge.confidence > candidates[0].confidence - RIVAL_MARGIN);
