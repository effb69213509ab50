import { contentHasher, usableRules } from './blocking.js';
import { normalized, priorOf, type Field } from './fields.js';
import type { Parameters } from './parameters.js';
import type { Extent, Prepared } from './prepare.js';
import { lookalikeRatio, POPULATION_PADDING, PRIOR_DUPLICATES, Scorer } from './scorer.js';
import { NO_EVIDENCE, type BlockingRule, type LinkageSpec } from './spec.js';
import { drawSample, firstLevels, Label, type Sample, type TrainingData } from './training-sample.js';

const RANDOM_ROWS = 1200;
const RANDOM_PARTNERS = 4;
/** How many pairs, or records, a prior weighs against the data. */
const PRIOR_PAIRS = 60;
const PRIOR_RECORDS = 50;
const PRIOR_STRANGERS = 200;
const MOST_ITERATIONS = 60;
/** Training has converged when no weight moves by more bits than this. */
const TOLERANCE = 0.03;
/** Levels and rates rarer than this matter too little to hold training up. */
const RARE_LEVEL = 0.01;
/** Shares of a pair are rounded to this, so that their sums are exact and do not depend on the order of the rows. */
const GRAIN = 2 ** 20;

/** Up to this many rows, the broad blocking rules cost little. */
const SMALL_ROWS = 100_000;
/** Where more of the matches than this differ in a part of the name, blocking on names alone would lose too many. */
const UNRELIABLE_NAMES = 0.05;

const isSmall = ({ size }: Extent): boolean => size <= SMALL_ROWS;

/** Whether a row, by its identity, is one of those from which strangers are drawn. */
export const isDrawn = (identity: number, size: number): boolean => identity < (2 ** 32 * RANDOM_ROWS) / size;

export interface Trainer<Blocked> {
  block(rules: BlockingRule[]): Promise<Blocked[]>;
  train(blocks: Blocked[]): Parameters | Promise<Parameters>;
}

/** Blocks, trains unless the parameters are known, and then adds the broad rules if training calls for them. */
export async function blockAndTrain<Blocked>(
  spec: LinkageSpec,
  extent: Extent,
  known: Parameters | undefined,
  trainer: Trainer<Blocked>,
): Promise<{ parameters: Parameters; blocks: Blocked[] }> {
  const rules = usableRules(spec, extent, known?.broad_blocking ?? isSmall(extent));
  const blocks = await trainer.block(rules);
  const parameters = known ?? (await trainer.train(blocks));
  const added = usableRules(spec, extent, parameters.broad_blocking).filter((rule) => !rules.includes(rule));
  return { parameters, blocks: added.length > 0 ? [...blocks, ...(await trainer.block(added))] : blocks };
}

/** What training starts from. It needs no blocks, so it can be made while they are built. */
export function untrainedScorer(prepared: Prepared): Scorer {
  const scorer = new Scorer(prepared.spec, prepared.rows, prepared.frequencies);
  estimateChances(scorer.fields, prepared);
  return scorer;
}

/**
 * Expectation maximisation over three kinds of pair: matches, lookalikes and strangers. u comes from frequencies and
 * random pairs, and every pair outside the blocks is taken for strangers, so blocking does not bias the estimates.
 */
export function train(scorer: Scorer, data: TrainingData, extent: Extent): Parameters {
  const { spec, fields } = scorer;
  const sample = drawSample(scorer, data);
  const priors = [PRIOR_DUPLICATES, ...spec.lookalikes.map(({ perRecord }) => perRecord)];
  const weights = [PRIOR_RECORDS, ...spec.lookalikes.map(({ priorRecords }) => priorRecords ?? PRIOR_RECORDS)];
  let perRecord = priors;
  let [iterations, change] = [0, Infinity];
  for (; change > TOLERANCE && iterations < MOST_ITERATIONS; iterations++) {
    const classOdds = perRecord.map((count) => count / (extent.size + POPULATION_PADDING));
    const { pairs, matchesAt } = expect(sample, fields, classOdds);
    const before = perRecord;
    perRecord = pairs.map((count, kind) => (2 * count + weights[kind] * priors[kind]) / (extent.size + weights[kind]));

    change = Math.max(
      bitsApart(before[0] + RARE_LEVEL, perRecord[0] + RARE_LEVEL),
      ...fields.map((field, at) => maximize(field, matchesAt[at])),
    );
  }
  const used = fields.filter(({ declared }) => declared.terms.some(extent.has));
  return {
    kind: spec.name,
    duplicates_per_record: rounded(perRecord[0]),
    lookalikes_per_record: Object.fromEntries(
      spec.lookalikes.map(({ name }, at) => [name, rounded(perRecord[at + 1])]),
    ),
    fields: Object.fromEntries(used.map((field) => [field.name, describe(field)])),
    broad_blocking:
      isSmall(extent) ||
      used.some(({ levels }) => levels.some(({ declared, m }) => declared.differs && m > UNRELIABLE_NAMES)),
    training: {
      pairs: sample.labels.length,
      labels: data.decisions.same.length + data.decisions.different.length,
      iterations,
      converged: change <= TOLERANCE,
    },
  };
}

const rounded = (value: number): number => Number(value.toPrecision(4));
const bitsApart = (a: number, b: number): number => Math.abs(Math.log2(a / b));

const describe = ({ levels }: Field) =>
  Object.fromEntries(levels.map(({ name, m, u, term }) => [name, { m: rounded(m), ...(!term && { u: rounded(u) }) }]));

/** Sets u from pairs of rows drawn by their identities. */
function estimateChances(fields: Field[], { spec, rows, frequencies }: Prepared): void {
  const { identity, filled, size } = rows;
  const counted = frequencies.rows;
  const drawn: number[] = [];
  for (let row = 0; row < size; row++) if (isDrawn(identity[row], counted)) drawn.push(row);
  // They come from a narrow range of the hash, so among millions of rows some have the same.
  const contentOf = contentHasher(spec, rows);
  drawn.sort((a, b) => identity[a] - identity[b] || contentOf(a) - contentOf(b));
  fields.forEach(({ compare, levels }, index) => {
    const having = drawn.filter((row) => filled[row] & (1 << index));
    const seen = levels.map(() => 0);
    const pairsIn = new Map<string | undefined, number>();
    for (let first = 0; first < having.length; first++) {
      for (let second = first + 1; second < having.length && second <= first + RANDOM_PARTNERS; second++) {
        const level = compare(having[first], having[second]);
        if (level !== NO_EVIDENCE) seen[level]++;
      }
    }
    levels.forEach(({ declared: { context } }, at) => pairsIn.set(context, (pairsIn.get(context) ?? 0) + seen[at]));
    levels.forEach((level, at) => {
      if (level.term || level.declared.fixed) return;
      // A rare level needs more pairs before its count says anything.
      const weight = Math.max(PRIOR_STRANGERS, 2 / level.u);
      level.u = (seen[at] + weight * level.u) / ((pairsIn.get(level.declared.context) ?? 0) + weight);
    });
  });
}

/** The expected number of pairs in each class, matches first, and of sampled matches at each field's levels. */
function expect(sample: Sample, fields: Field[], classOdds: number[]) {
  const { ends, labels, weights, levels, rarities } = sample;
  const classes = classOdds.length;
  const { bases, slopes } = ratioLines(fields, classes);
  const pairs = new Float64Array(classes);
  const matches = new Float64Array(bases.length / classes);
  const odds = new Float64Array(classes);
  for (let pair = 0, start = 0; pair < ends.length; start = ends[pair++]) {
    const end = ends[pair];
    let total = 1;
    for (let kind = 0; kind < classes; kind++) {
      let product = kind === 0 && labels[pair] === Label.Different ? 0 : classOdds[kind];
      for (let at = start; at < end; at++) {
        const line = levels[at] * classes + kind;
        product *= bases[line] + slopes[line] * rarities[at];
      }
      total += odds[kind] = product;
    }
    for (let kind = 0; kind < classes; kind++) {
      odds[kind] = labels[pair] === Label.Same ? +(kind === 0) : Math.round((GRAIN * odds[kind]) / total) / GRAIN;
      pairs[kind] += odds[kind] * weights[pair];
    }
    if (odds[0] > 0) for (let at = start; at < end; at++) matches[levels[at]] += odds[0];
  }
  const matchesAt = firstLevels(fields).map((first, at) => matches.subarray(first, first + fields[at].levels.length));
  return { pairs: [...pairs], matchesAt };
}

/** By level, then by class: its ratio against strangers, which is a straight line in 1/u. */
function ratioLines(fields: Field[], classes: number) {
  const [bases, slopes]: number[][] = [[], []];
  for (const field of fields) {
    for (const level of field.levels) {
      bases.push(0);
      slopes.push(level.m);
      for (let kind = 0; kind < classes - 1; kind++) {
        const base = lookalikeRatio(field, level, kind, 0);
        bases.push(base);
        slopes.push(lookalikeRatio(field, level, kind, level.m) - base);
      }
    }
  }
  return { bases: new Float64Array(bases), slopes: new Float64Array(slopes) };
}

/** Sets a field's m, and returns the largest change in bits. */
function maximize({ declared, levels }: Field, matchesAt: Float64Array): number {
  const prior = priorOf(declared);
  const total = matchesAt.reduce((sum, count) => sum + count, 0);
  const amounts = levels.map(({ declared: { atMost } }, at) => {
    const matches = atMost ? Math.min(matchesAt[at], atMost * (total - matchesAt[at])) : matchesAt[at];
    // One pair is left out, or in a small file a doubtful pair would vouch for its own levels until it matched.
    return Math.max(0, matches - 1) + (declared.priorPairs ?? PRIOR_PAIRS) * prior[at];
  });
  const changes = normalized(Object.values(declared.levels), amounts).map((m, at) => {
    const change = bitsApart(levels[at].m + RARE_LEVEL, m + RARE_LEVEL);
    levels[at].m = m;
    return change;
  });
  return Math.max(...changes);
}
