import { isLinkColumn } from './extra-columns.js';
import type { LinkageSpec } from './spec.js';

/** An agreeing name within a jurisdiction or an organization multiplies a low-trust record's odds by this. */
const SCOPE_WEIGHT = 1000;
export const IDENTIFIER_WEIGHT = 1e12;

/** Every `match_method` of a spec, by number. The spec's match types come first, in their own order. */
export class Methods {
  readonly names: string[];
  readonly firstScope: number;
  readonly nearMiss: number;
  readonly firstIdentifier: number;
  readonly steward: number;
  readonly settled: number;
  readonly alone: number;

  constructor({ matchTypes, lowTrustScopes, identifiers }: LinkageSpec) {
    this.names = [...matchTypes, 'name'];
    this.firstScope = this.names.length;
    this.nearMiss = this.names.push(...lowTrustScopes.map(({ matchType }) => matchType));
    this.firstIdentifier = this.names.push('similar_name');
    this.steward = this.names.push(...identifiers.map(({ term }) => (isLinkColumn(term) ? 'enforced_link' : term)));
    this.settled = this.names.push('steward');
    this.alone = this.names.push('settled');
    this.names.push('singleton');
  }

  /** The odds of a pair that the model gives `odds`, when `method` also speaks for it. */
  strengthen(odds: number, method: number): number {
    if (method < this.firstScope) return odds;
    // Even odds send a near miss to review, unless the rest of the record leaves no doubt.
    if (method === this.nearMiss) return odds >= SCOPE_WEIGHT ? odds : 1;
    return Math.max(odds, 1) * (method < this.firstIdentifier ? SCOPE_WEIGHT : IDENTIFIER_WEIGHT);
  }
}
