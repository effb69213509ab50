import { comparePlaces, type Candidate, type Place } from './candidates.js';

/** Sorting is put off until this many more than are wanted have gathered. */
const SLACK = 64;

/** The best `wanted` entities of all that are offered, each at its best place. */
export class Shortlist {
  private byId = new Map<string, Candidate>();
  /** The last of those wanted, once that many are known. */
  private bar?: Place;

  constructor(private readonly wanted: number) {}

  admits(place: Place): boolean {
    return !this.bar || comparePlaces(place, this.bar) < 0;
  }

  offer(candidate: Candidate): void {
    if (!this.admits(candidate)) return;
    const known = this.byId.get(candidate.id);
    if (known && comparePlaces(known, candidate) <= 0) return;
    this.byId.set(candidate.id, candidate);
    if (this.byId.size < 2 * this.wanted + SLACK) return;
    const best = this.best();
    this.byId = new Map(best.map((kept) => [kept.id, kept]));
    this.bar = best.at(-1);
  }

  best(): Candidate[] {
    return [...this.byId.values()].sort(comparePlaces).slice(0, this.wanted);
  }
}
