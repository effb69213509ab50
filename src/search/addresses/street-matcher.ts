import { COSTS } from '../names/terms.js';
import { HEAD, HEAD_LETTERS, headOf, LENGTH, PROPER, STANDS_FOR, STATE_NAME, STRIDE, WORD } from './phrases.js';
import { termOf, type Reading, type Term } from './readings.js';
import { sizeOf, type Lists, type Streets } from './streets.js';

/** A word is likelier meant as a street's than as a town's, and as a town's than as part of a state's name. */
const NO_STREET_COST = 3;
const STATE_NAME_COST = 8;
/** For each word of a street's name that was not typed, so that `MAIN` finds `MAIN ST` before `OLD MAIN ST`. */
const UNTYPED_COST = 2;
/** A shorter prefix has too many completions to list, unless nothing else narrows the search. */
const LISTED_PREFIX = 3;

/** A term in the numbers that `Phrases` holds. */
interface CodedTerm extends Term {
  words: number[];
  costs: number[];
  head: number;
  headMask: number;
}

/** Scores streets against the words of one reading. When `isLoose`, a word may have two typos, or one may fit nothing. */
export class StreetMatcher {
  private readonly terms: CodedTerm[];
  private readonly mostMissing: number;
  /** A street that fits meets all of these. */
  readonly conditions: Lists[];

  constructor(
    private readonly streets: Streets,
    { words, number, isFinished }: Reading,
    isLoose: boolean,
  ) {
    this.terms = words.map((word, at) =>
      this.coded(termOf(streets, word, !isFinished && at === words.length - 1, isLoose ? 2 : 1)),
    );
    this.mostMissing = isLoose && words.length >= (number ? 2 : 3) ? 1 : 0;
    const narrow = this.terms.filter(({ word, prefixCost }) => prefixCost === Infinity || word.length >= LISTED_PREFIX);
    const hasEnough = number !== '' || narrow.length > this.mostMissing;
    const lists = (hasEnough ? narrow : this.terms)
      .map((term) => this.streetsWith(term))
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    this.conditions = this.mostMissing === 0 ? lists : lists.length > 1 ? [[...lists[0], ...lists[1]]] : [];
  }

  /** Infinity if the street does not fit. */
  costOf(street: number): number {
    const { phrases, names, places } = this.streets;
    const { cells } = phrases;
    const name = names[street];
    const nameEnd = phrases.endOf(name);
    let total = 0;
    let typed = 0;
    let missing = 0;
    for (const term of this.terms) {
      let least = Infinity;
      let standsFor = 0;
      for (let at = name + STRIDE; at < nameEnd; at += STRIDE) {
        // A word of the name answers for one term, so that `MAIN MAINE` does not take `MAIN` twice.
        const cost = typed & cells[at + STANDS_FOR] ? Infinity : this.costOfSpelling(term, at);
        if (cost >= least) continue;
        least = cost;
        standsFor = cells[at + STANDS_FOR];
      }
      const asPlace = least > 0 ? this.costInPlace(term, places[street]) : Infinity;
      if (least <= asPlace) typed |= standsFor;
      least = Math.min(least, asPlace);
      if (least === Infinity && ++missing > this.mostMissing) return Infinity;
      total += least === Infinity ? COSTS.missing : least;
    }
    // A word that fits nothing is forgiven only beside the street's own name.
    if (missing > 0 && (typed === 0 || (cells[name + PROPER] & ~typed) !== 0)) return Infinity;
    if (typed === 0) return this.terms.length > 0 ? total + NO_STREET_COST : total;
    for (let at = 0; at < cells[name + LENGTH]; at++) if (!(typed & (1 << at))) total += UNTYPED_COST;
    return total;
  }

  private costInPlace(term: CodedTerm, place: number): number {
    const { phrases } = this.streets;
    let least = Infinity;
    for (let at = place + STRIDE, end = phrases.endOf(place); at < end; at += STRIDE) {
      const extra = phrases.cells[at + STANDS_FOR] === STATE_NAME ? STATE_NAME_COST : 0;
      least = Math.min(least, this.costOfSpelling(term, at) + extra);
    }
    return least;
  }

  private costOfSpelling({ word, words, costs, prefixCost, head, headMask }: CodedTerm, at: number): number {
    const { cells, words: texts } = this.streets.phrases;
    const found = words.indexOf(cells[at + WORD]);
    const whole = found < 0 ? Infinity : costs[found];
    if (whole <= prefixCost || (cells[at + HEAD] & headMask) !== head) return whole;
    return texts[cells[at + WORD]].startsWith(word) ? prefixCost : whole;
  }

  private coded(term: Term): CodedTerm {
    const { wordNumbers } = this.streets.phrases;
    const known = [...term.alternatives].filter(([word]) => wordNumbers.has(word));
    return {
      ...term,
      words: known.map(([word]) => wordNumbers.get(word) as number),
      costs: known.map(([, cost]) => cost),
      head: headOf(term.word),
      headMask: 2 ** (7 * Math.min(term.word.length, HEAD_LETTERS)) - 1,
    };
  }

  private streetsWith({ word, alternatives, prefixCost }: Term): Lists {
    const { streets } = this;
    const completions = prefixCost < Infinity ? streets.phrases.vocabulary.completions(word, Infinity) : [];
    return [...alternatives.keys(), ...completions.map((entry) => entry.word)].map((each) => streets.withWord(each));
  }
}
