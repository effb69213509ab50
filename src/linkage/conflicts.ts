import { hash32 } from '../normalize/hash.js';
import type { Mentions } from './mentions.js';
import type { RowPair } from './resolver.js';

/** Two rows conflict when both have a value (not 0), in the same scope, and the values differ. */
export interface Exclusion {
  rule: string;
  values: Uint32Array;
  /** With none, all rows are in one scope. */
  scopes?: Uint32Array;
}

export const STEWARD_RULE = 'steward';

/** For each row, a hash of its source and key. The mentions of one source row share it. */
export function recordHashes({ sources, source, keys }: Mentions): Uint32Array {
  const seeds = sources.map(({ name }) => hash32(name));
  const hashes = new Uint32Array(keys.length);
  for (let row = 0; row < hashes.length; row++) hashes[row] = hash32(keys[row], seeds[source[row]]) || 1;
  return hashes;
}

/** What the sources themselves rule out: two rows of a `one_row_per_entity` source, and two parties of one row. */
export function sourceExclusions(mentions: Mentions, records = recordHashes(mentions)): Exclusion[] {
  const { sources, source, part } = mentions;
  const exclusions: Exclusion[] = [];
  if (sources.some(({ oneRowPerEntity }) => oneRowPerEntity)) {
    const scopes = new Uint32Array(records.length);
    const values = new Uint32Array(records.length);
    for (let row = 0; row < values.length; row++) {
      // A spouse named beside the row's own entity can have a row too.
      if (!sources[source[row]].oneRowPerEntity || part[row] > 0) continue;
      scopes[row] = source[row];
      values[row] = records[row];
    }
    exclusions.push({ rule: 'one_row_per_entity', values, scopes });
  }
  const shared = new Set<number>();
  for (let row = 0; row < part.length; row++) if (part[row] > 0) shared.add(records[row]);
  if (shared.size > 0) {
    const values = records.map((record, row) => (shared.has(record) ? part[row] + 1 : 0));
    exclusions.push({ rule: 'same_row', values, scopes: records });
  }
  return exclusions;
}

/** What a cluster's rows hold that can conflict: values by rule and scope. It has several only if it was forced. */
export type Marks = Map<number, number[]>;

const SCOPES = 2 ** 32;

/** The rules that keep rows apart, for pairs and for whole clusters. */
export class Conflicts {
  private readonly decisionsOf = new Map<number, { decision: number; side: number }[]>();

  constructor(
    private readonly exclusions: readonly Exclusion[],
    different: readonly RowPair[] = [],
  ) {
    different.forEach((pair, decision) => {
      if (pair[0] === pair[1]) return;
      pair.forEach((row, side) => {
        if (!this.decisionsOf.get(row)?.push({ decision, side })) this.decisionsOf.set(row, [{ decision, side }]);
      });
    });
  }

  /** The rule that keeps two rows apart. */
  ofRows(a: number, b: number): string | undefined {
    if (this.decisionsOf.size > 0 && this.decisionsOf.has(a) && this.decisionsOf.has(b)) {
      return this.between(this.marksOf(a), this.marksOf(b));
    }
    const { exclusions } = this;
    for (let at = 0; at < exclusions.length; at++) {
      const { rule, values, scopes } = exclusions[at];
      if (values[a] === 0 || values[b] === 0 || values[a] === values[b]) continue;
      if (!scopes || scopes[a] === scopes[b]) return rule;
    }
    return undefined;
  }

  isDecided(row: number): boolean {
    return this.decisionsOf.has(row);
  }

  marksOf(row: number): Marks | undefined {
    let marks: Marks | undefined;
    const decisions = this.decisionsOf.get(row);
    if (decisions) marks = new Map(decisions.map(({ decision, side }) => [-1 - decision, [side]]));
    for (let at = 0; at < this.exclusions.length; at++) {
      const { values, scopes } = this.exclusions[at];
      if (values[row] !== 0) (marks ??= new Map()).set(at * SCOPES + (scopes ? scopes[row] : 0), [values[row]]);
    }
    return marks;
  }

  /** The rule that keeps two clusters apart. A steward's decision is named before any other. */
  between(a: Marks | undefined, b: Marks | undefined): string | undefined {
    if (!a || !b) return undefined;
    const [fewer, more] = a.size <= b.size ? [a, b] : [b, a];
    let first = Infinity;
    for (const [scope, values] of fewer) {
      const others = more.get(scope);
      if (others && scope < first && !values.some((value) => others.includes(value))) first = scope;
    }
    if (first === Infinity) return undefined;
    return first < 0 ? STEWARD_RULE : this.exclusions[Math.floor(first / SCOPES)].rule;
  }
}

/** The marks of two clusters together. It reuses the larger argument. */
export function mergeMarks(a: Marks | undefined, b: Marks | undefined): Marks | undefined {
  if (!a || !b) return a ?? b;
  const [fewer, more] = a.size <= b.size ? [a, b] : [b, a];
  for (const [scope, values] of fewer) {
    const others = more.get(scope);
    more.set(scope, others ? [...others, ...values.filter((value) => !others.includes(value))] : values);
  }
  return more;
}
