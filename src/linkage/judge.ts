import { Conflicts } from './conflicts.js';
import type { Frequencies } from './frequencies.js';
import { Methods } from './methods.js';
import type { Parameters } from './parameters.js';
import type { Rows } from './prepare.js';
import type { RowPair } from './resolver.js';
import { Scorer } from './scorer.js';
import type { LinkageSpec, Term } from './spec.js';
import { agree } from './terms.js';

export const NO_RULE = -1;

/** All that decides between rows: the model, the conflicts, and the rules that speak for a pair beside the model. */
export class Judge {
  readonly scorer: Scorer;
  readonly conflicts: Conflicts;
  readonly methods: Methods;
  private readonly scopes: Term[];

  constructor(
    readonly spec: LinkageSpec,
    readonly rows: Rows,
    readonly frequencies: Frequencies,
    readonly parameters: Parameters,
    different: readonly RowPair[] = [],
  ) {
    this.scorer = new Scorer(spec, rows, frequencies, parameters);
    this.conflicts = new Conflicts(rows.exclusions, different);
    this.methods = new Methods(spec);
    this.scopes = spec.lowTrustScopes.map(({ term }) => rows.terms[term]);
  }

  hasLowTrust(a: number, b: number): boolean {
    return this.rows.lowTrust[a] !== 0 || this.rows.lowTrust[b] !== 0;
  }

  /** Whether the names of two rows that share the identifier `index` let it count. */
  honours(index: number, a: number, b: number): boolean {
    const { names } = this.spec.identifiers[index];
    const wanted = this.hasLowTrust(a, b) ? 'agree' : names;
    if (wanted === 'any') return true;
    this.scorer.weigh([a], [b]);
    return this.scorer.namesAre(wanted);
  }

  /** The method of the scope within which a low-trust row's name agrees with the other's, or `NO_RULE`. */
  scopeOf(a: number, b: number): number {
    if (!this.hasLowTrust(a, b)) return NO_RULE;
    let scope = 0;
    while (scope < this.scopes.length && !agree(this.scopes[scope], a, b)) scope++;
    if (scope === this.scopes.length) return NO_RULE;
    this.scorer.weigh([a], [b]);
    if (!this.scorer.namesAre('agree')) return NO_RULE;
    const isNearMiss = this.scorer.fields.some((_, index) => this.scorer.levelOf(index)?.declared.nearMiss);
    return isNearMiss ? this.methods.nearMiss : this.methods.firstScope + scope;
  }

  /** The method of the identifier, or else the scope, that speaks for two rows, or `NO_RULE`. */
  ruleFor(a: number, b: number): number {
    const index = this.spec.identifiers.findIndex(
      ({ term }, at) => agree(this.rows.terms[term], a, b) && this.honours(at, a, b),
    );
    return index < 0 ? this.scopeOf(a, b) : this.methods.firstIdentifier + index;
  }
}
