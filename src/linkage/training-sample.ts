import { sumOf } from '../normalize/sum.js';
import type { Blocks } from './blocking.js';
import { Conflicts } from './conflicts.js';
import { chanceOf, type Field } from './fields.js';
import { forEachSampledPair } from './pairs.js';
import type { Rows } from './prepare.js';
import type { Constraints } from './resolver.js';
import type { Scorer } from './scorer.js';
import { NO_EVIDENCE } from './spec.js';

/** Training sees about this many rows' blocks; more changed no result. */
const TRAINING_MEMBERS = 24_000;
/** A pair with lower odds than this before training, as a match and as lookalikes, cannot move any count. */
const HOPELESS = 2 ** -16;

export const enum Label {
  None,
  Same,
  Different,
}

/** The pairs that training sees. Each has a run of observations: a level, numbered through all the fields, and 1/u. */
export interface Sample {
  labels: Label[];
  /** How many of the data's pairs each stands for. */
  weights: number[];
  ends: number[];
  levels: number[];
  rarities: number[];
}

/** The number of each field's first level among those of all fields. */
export const firstLevels = (fields: Field[]): number[] =>
  fields.map((_, index) => sumOf(fields.slice(0, index), ({ levels }) => levels.length));

/** Of blocks with so many members in all, training sees one in this many. */
export const samplingInterval = (members: number): number => Math.max(1, (members + 1) / TRAINING_MEMBERS);

/** What training sees: rows that include those of the sampled blocks, and those that stewards decided on. */
export interface TrainingData {
  rows: Rows;
  blocks: Blocks[];
  /** See `samplingInterval`. */
  every: number;
  decisions: Constraints;
}

export function drawSample(scorer: Scorer, { rows, blocks, every, decisions }: TrainingData): Sample {
  const { same, different } = decisions;
  const sample: Sample = { labels: [], weights: [], ends: [], levels: [], rarities: [] };
  const { fields } = scorer;
  const firsts = firstLevels(fields);
  let kept = 0;
  const add = (a: number, b: number, label: Label, weight: number) => {
    let end = kept;
    const shared = rows.filled[a] & rows.filled[b];
    let odds = scorer.prior;
    for (let index = 0; index < fields.length; index++) {
      const number = shared & (1 << index) ? fields[index].compare(a, b) : NO_EVIDENCE;
      if (number === NO_EVIDENCE) continue;
      const level = fields[index].levels[number];
      const rarity = 1 / chanceOf(level, a, b);
      odds *= Math.max(level.m, 0.1) * rarity;
      sample.levels[end] = firsts[index] + number;
      sample.rarities[end++] = rarity;
    }
    if (odds < HOPELESS && label !== Label.Same) return;
    sample.ends.push((kept = end));
    sample.labels.push(label);
    sample.weights.push(weight);
  };
  const conflicts = new Conflicts(rows.exclusions, different);
  forEachSampledPair(blocks, every, (a, b) => {
    add(a, b, conflicts.ofRows(a, b) ? Label.Different : Label.None, every);
  });
  for (const [a, b] of same) add(a, b, Label.Same, 1);
  for (const [a, b] of different) add(a, b, Label.Different, 1);
  return sample;
}
