import { isNumberWord } from '../../normalize/organization-name.js';
import { NAME_SEPARATOR } from '../../pipeline/publish/names/keys.js';
import { isInitial, isMinor, misfit, type NamedKind } from '../../pipeline/publish/names/words.js';
import { COSTS, type Reading, type Term } from './terms.js';

/** The cost at which a score is one half. */
const HALF_SCORE_COST = 100;

/** From 1, for a name that is just what was typed, down toward 0. */
export const scoreOf = (cost: number): number => Math.round((1000 * HALF_SCORE_COST) / (HALF_SCORE_COST + cost)) / 1000;

/** The names in a key row's `names`. */
export const namesIn = (names: string): string[] => names.slice(1, -1).split(NAME_SEPARATOR);

function wordCost(term: Term, word: string): number {
  const whole = term.alternatives.find(({ entry }) => entry.word === word)?.cost ?? Infinity;
  return term.prefixCost !== undefined && term.prefixCost < whole && word.startsWith(term.word)
    ? term.prefixCost
    : whole;
}

/** Scores names against one reading of a query. */
export class Scorer {
  private readonly costs = new Map<string, number>();
  /** Whole words choose before initials do, so that the J of `J John Smith` does not take John. */
  private readonly turns: number[];
  private readonly majorTerms: number;

  constructor(
    private readonly kind: NamedKind,
    private readonly reading: Reading,
    /** The query had the family name first, with a comma. */
    private readonly inverted: boolean,
  ) {
    const { terms } = reading;
    this.turns = [...terms.keys()].sort((a, b) => Number(terms[a].minor) - Number(terms[b].minor));
    this.majorTerms = terms.filter((term) => !term.minor).length;
  }

  /** Infinity if the name does not match. */
  costOf(name: string): number {
    let cost = this.costs.get(name);
    if (cost === undefined) this.costs.set(name, (cost = this.reading.cost + this.align(name.split(' '))));
    return cost;
  }

  /** Gives each term a word of its own: first those that are exact, then for each term the cheapest that is left. */
  private align(name: string[]): number {
    const { terms } = this.reading;
    const places = terms.map(() => -1);
    for (const turn of this.turns) {
      places[turn] = name.findIndex((word, at) => word === terms[turn].word && !places.includes(at));
    }
    let cost = 0;
    const unmatched: Term[] = [];
    for (const turn of this.turns) {
      if (places[turn] >= 0) continue;
      let least = Infinity;
      for (let at = 0; at < name.length; at++) {
        const offered = wordCost(terms[turn], name[at]);
        if (offered >= least || places.includes(at)) continue;
        least = offered;
        places[turn] = at;
      }
      if (least === Infinity) unmatched.push(terms[turn]);
      else cost += least;
    }
    const matched = places.filter((place) => place >= 0);
    if (unmatched.length > 0)
      cost += this.costOfUnmatched(
        unmatched,
        name.filter((_, at) => !matched.includes(at)),
      );
    if (this.inverted && places[0] >= 0) matched.push(matched.shift() as number);
    const reordered = matched.length > 1 && matched[0] > matched[matched.length - 1];
    return cost + misfit(this.kind, name, matched) + (reordered ? COSTS.reordered : 0);
  }

  private costOfUnmatched(unmatched: Term[], spare: string[]): number {
    const isPerson = this.kind === 'person';
    let cost = 0;
    let majorLeft = this.majorTerms;
    for (const { word, minor } of unmatched) {
      // Beside a single word, a person's initial or suffix is half of what was asked.
      if (minor && this.majorTerms >= (isPerson || isInitial(word) ? 2 : 1)) {
        cost += isPerson || isInitial(word) ? COSTS.missingInitial : COSTS.abbreviation;
        // John Smith may be John Q Smith, but John R Smith hardly is.
        if (isPerson && spare.some((other) => isInitial(word) === (isInitial(other) || !isMinor(this.kind, other))))
          cost += COSTS.contradicted;
        continue;
      }
      if (minor || isNumberWord(word) || --majorLeft < Math.max(2, this.majorTerms - 1)) return Infinity;
      // John Q Smith may well be John Quincy Smith.
      if (isPerson && spare.includes(word[0])) cost += COSTS.shortened;
      else if (this.reading.loose) cost += COSTS.missing;
      else return Infinity;
    }
    return cost;
  }
}
