import { sumOf } from '../../normalize/sum.js';
import { COSTS } from '../names/terms.js';
import { termOf, type Reading, type Term } from './readings.js';
import { STATE_NAME, type Phrase, type Street, type Streets } from './streets.js';

/** A word is likelier meant as a street's than as a town's, and as a town's than as part of a state's name. */
const TOWN_COST = 1;
const STATE_NAME_COST = 8;
/** For each word of a street's name that was not typed, so that `MAIN` finds `MAIN ST` before `OLD MAIN ST`. */
const UNTYPED_COST = 2;

interface Fit {
  /** By term. */
  costs: number[];
  /** A bit for each of the name's words that some term stands for. */
  typed: number;
}

function costOfWord({ word, alternatives, prefixCost }: Term, other: string): number {
  const whole = alternatives.get(other) ?? Infinity;
  return prefixCost < whole && other.startsWith(word) ? prefixCost : whole;
}

/** Scores streets against the words of one reading. When `isLoose`, a word may have two typos, or one may fit nothing. */
export class StreetMatcher {
  private readonly terms: Term[];
  private readonly nameFits = new Map<Phrase, Fit>();
  private readonly mostMissing: number;
  /** The words whose streets include every street that fits, and how many streets those are. */
  readonly lead?: { words: string[]; streets: number };

  constructor(
    private readonly streets: Streets,
    { words, number }: Reading,
    isLoose: boolean,
  ) {
    this.terms = words.map((word, at) => termOf(streets, word, at === words.length - 1, isLoose ? 2 : 1));
    this.mostMissing = isLoose && words.length >= (number ? 2 : 3) ? 1 : 0;
    const rarest = this.terms
      .map((term) => {
        const found = [...term.alternatives.keys()];
        if (term.prefixCost < Infinity)
          for (const { word } of streets.vocabulary.completions(term.word, Infinity)) found.push(word);
        return { words: found, streets: sumOf(found, (word) => streets.count(word)) };
      })
      .sort((a, b) => a.streets - b.streets)
      .slice(0, this.mostMissing + 1);
    if (rarest.length > 0) {
      this.lead = { words: rarest.flatMap((term) => term.words), streets: sumOf(rarest, (term) => term.streets) };
    }
  }

  *leadStreets(): Generator<Street[]> {
    for (const word of this.lead?.words ?? []) {
      for (const phrase of this.streets.phrasesByWord.get(word) ?? []) yield phrase.streets;
    }
  }

  /** Infinity if the street does not fit. */
  costOf({ name, place }: Street): number {
    const { costs, typed } = this.nameFits.get(name) ?? this.fitName(name);
    let total = 0;
    let missing = 0;
    for (let at = 0; at < costs.length; at++) {
      let cost = costs[at];
      for (let word = 0; cost > TOWN_COST && word < place.words.length; word++) {
        const extra = place.stands[word] === STATE_NAME ? STATE_NAME_COST : TOWN_COST;
        cost = Math.min(cost, costOfWord(this.terms[at], place.words[word]) + extra);
      }
      if (cost === Infinity && ++missing > this.mostMissing) return Infinity;
      total += cost === Infinity ? COSTS.missing : cost;
    }
    let untyped = 0;
    for (let at = 0; at < name.length; at++) if (!(typed & (1 << at))) untyped++;
    // A word that fits nothing is forgiven only beside the street's own name.
    if (missing > 0 && (typed === 0 || (typed & name.proper) !== name.proper)) return Infinity;
    return typed === 0 ? total + (costs.length > 0 ? UNTYPED_COST : 0) : total + UNTYPED_COST * untyped;
  }

  private fitName(name: Phrase): Fit {
    const fit: Fit = { costs: [], typed: 0 };
    for (const term of this.terms) {
      let [least, stands] = [Infinity, 0];
      for (let at = 0; at < name.words.length; at++) {
        // A word of the name answers for one term, so that `MAIN MAINE` does not take `MAIN` twice.
        const cost = fit.typed & name.stands[at] ? Infinity : costOfWord(term, name.words[at]);
        if (cost < least) [least, stands] = [cost, name.stands[at]];
      }
      fit.costs.push(least);
      fit.typed |= stands;
    }
    this.nameFits.set(name, fit);
    return fit;
  }
}
