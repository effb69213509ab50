import { sumOf } from '../normalize/sum.js';
import { isCompareColumn } from './extra-columns.js';
import type { Frequencies } from './frequencies.js';
import type { Parameters } from './parameters.js';
import type { Rows } from './prepare.js';
import type { Comparator, Comparison, Level, LinkageSpec, Term } from './spec.js';
import { isCounted } from './terms.js';

/** A level with every property set, so that hot loops see one shape. */
export interface BoundLevel {
  name: string;
  declared: Level;
  m: number;
  u: number;
  term: Term | undefined;
  scale: number;
  crowd: number;
  stops: boolean;
  vague: boolean;
  /** How many times likelier strangers are taken to be; see `doubtedBelow`. */
  doubt: number;
  /** An index into the spec's `matchTypes`, or one past its end. */
  matchType: number;
  /** By lookalike class: how often its pairs are at this level, or 0 where the class's share of the field says it. */
  amongLookalikes: number[];
}

/** A comparison bound to rows and to parameters. */
export interface Field {
  name: string;
  declared: Comparison;
  compare: Comparator;
  levels: BoundLevel[];
  /** By lookalike class. */
  shares: number[];
}

/** Scales `amounts`, one for each level, to sum to 1 within each context. */
export function normalized(levels: readonly Level[], amounts: readonly number[]): number[] {
  const totalOf = (context?: string) =>
    sumOf([...levels.keys()], (at) => (levels[at].context === context ? amounts[at] : 0));
  return levels.map(({ context }, at) => amounts[at] / totalOf(context));
}

const MOST_DOUBT = 256;
const priors = new WeakMap<Comparison, number[]>();

export function priorOf(comparison: Comparison): number[] {
  const levels = Object.values(comparison.levels);
  if (!priors.has(comparison)) {
    const declared = levels.map(({ m }) => m);
    priors.set(comparison, normalized(levels, declared));
  }
  return priors.get(comparison) as number[];
}

const comparators = new WeakMap<Rows, Comparator[]>();

/**
 * Bound once for training, scoring and clustering, so that what they remember is kept. V8 also compiles a closure's
 * arrays into its code only while it is the one closure of its function.
 */
function comparatorsOf(spec: LinkageSpec, rows: Rows, frequencies: Frequencies): Comparator[] {
  if (!comparators.has(rows)) {
    const evidence = { terms: rows.terms, wordShare: frequencies.wordShare.bind(frequencies) };
    const bind = (declared: Comparison) =>
      declared.bind(evidence, Object.fromEntries(Object.keys(declared.levels).map((name, at) => [name, at])));
    comparators.set(rows, spec.comparisons.map(bind));
  }
  return comparators.get(rows) as Comparator[];
}

export function bindFields(spec: LinkageSpec, rows: Rows, frequencies: Frequencies, learned?: Parameters): Field[] {
  const compare = comparatorsOf(spec, rows, frequencies);
  const scarcity = Math.min(1, learned?.duplicates_per_record ?? 1);
  return spec.comparisons.map((declared, index) => {
    const { field } = declared;
    const prior = priorOf(declared);
    const levels = Object.entries(declared.levels).map(([name, level], at): BoundLevel => {
      const { m, u } = learned?.fields[field]?.[name] ?? { m: prior[at] };
      return {
        name,
        declared: level,
        m,
        u: u ?? level.u ?? 1,
        term: level.frequency && rows.terms[level.frequency.term],
        scale: level.frequency?.scale ?? 1,
        crowd: level.frequency?.crowd ?? 0,
        stops: m < (level.stopsBelow ?? 0),
        vague: level.vague ?? false,
        doubt: Math.min(MOST_DOUBT, (1 + (level.doubtedBelow ?? 0) / Math.max(1, frequencies.rows)) ** 2),
        matchType: level.matchType ? spec.matchTypes.indexOf(level.matchType) : spec.matchTypes.length,
        amongLookalikes: spec.lookalikes.map(
          (lookalike) => (lookalike.levels?.[field]?.[name] ?? 0) * (level.presumed ? scarcity : 1),
        ),
      };
    });
    return {
      name: field,
      declared,
      compare: compare[index],
      levels,
      shares: spec.lookalikes.map(({ shares }) => shares[isCompareColumn(field) ? 'compare' : field] ?? 0),
    };
  });
}

/** How often strangers would be at this level, given how common the two rows' values are. */
export function chanceOf(level: BoundLevel, a: number, b: number): number {
  const { term } = level;
  if (term === undefined || !isCounted(term)) return level.u;
  const shareA = term.shares[term.codes[a]];
  const shareB = term.shares[term.codes[b]];
  const chance = level.scale * (Math.max(shareA, shareB) + term.leastShare) + level.crowd * Math.min(shareA, shareB);
  return Math.min(chance, 1);
}
