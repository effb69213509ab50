import { storedKeys, usableRules } from './blocking.js';
import { clusterRows, type Clustering } from './cluster.js';
import { Crew } from './crew.js';
import { shareOf } from './entities.js';
import { explainPair } from './explain.js';
import { Frequencies } from './frequencies.js';
import type { ScoringJob } from './jobs.js';
import { Judge } from './judge.js';
import { matchRows } from './match.js';
import type { Mentions } from './mentions.js';
import { readParameters, type Parameters } from './parameters.js';
import { prepare, prepareInPlace, type Prepared } from './prepare.js';
import type { Constraints, Model, Resolution, ResolveOptions, Resolver, RowPair, ScoredPairs } from './resolver.js';

import { oddsOf, Scorer } from './scorer.js';
import { scoreShare, splitScoring } from './scoring-shares.js';
import { sharedArray } from './shared-arrays.js';
import type { LinkageSpec } from './spec.js';
import { Dictionary } from './table.js';
import { isSmall, train, untrainedScorer } from './train.js';

/** A partition's columns fit the processor's cache. */
const PARTITION_ROWS = 4096;

/** A file without duplicates says nothing of how often a later record is of someone in it. */
const FEWEST_LATER_DUPLICATES = 0.3;

const forLaterRecords = (parameters: Parameters): Parameters => ({
  ...parameters,
  duplicates_per_record: Math.max(parameters.duplicates_per_record, FEWEST_LATER_DUPLICATES),
});

/** Makes a kind's resolver from its declared comparisons and blocking rules. */
export function createResolver(spec: LinkageSpec): Resolver {
  const parsed = new WeakMap<Model, Parameters>();
  const parametersOf = (model: Model): Parameters => {
    if (!parsed.has(model)) parsed.set(model, readParameters(spec.name, model.parameters));
    return parsed.get(model) as Parameters;
  };
  const judgeWith = (mentions: Mentions, model: Model, parameters = parametersOf(model)): Judge => {
    const prepared = prepareInPlace(spec, mentions, Frequencies.of(model));
    return new Judge(prepared.spec, prepared.rows, prepared.frequencies, parameters);
  };
  const knownTo = ({ model, pinned, constraints }: ResolveOptions): Parameters | undefined => {
    if (!model) return pinned && readParameters(spec.name, pinned);
    return constraints.settled ? forLaterRecords(parametersOf(model)) : parametersOf(model);
  };
  return {
    resolve: (mentions, options) =>
      withPrepared(spec, mentions, options, (crew, prepared, sorted) =>
        resolve(crew, prepared, sorted, knownTo(options)),
      ),
    inShares: {
      split: (mentions, options, count) =>
        withPrepared(spec, mentions, options, async (crew, prepared, sorted) => {
          const scoring = await trainAndBlock(crew, prepared, sorted, knownTo(options));
          return {
            model: options.model ?? modelOf(scoring, prepared.frequencies),
            shares: splitScoring(scoring, count),
          };
        }),
      score: (share) => scoreShare(spec, share),
    },
    blockingKeys: (mentions, model) => storedKeys(judgeWith(mentions, model)),
    match: (mentions, settled, model, thresholds) =>
      matchRows(judgeWith(mentions, model, forLaterRecords(parametersOf(model))), settled, thresholds),
    explain: (mentions, model, left, right) => explainPair(judgeWith(mentions, model), mentions.table, left, right),
  };
}

/** `work` is given the options with their constraints in the order of the prepared rows. */
async function withPrepared<T>(
  spec: LinkageSpec,
  mentions: Mentions,
  options: ResolveOptions,
  work: (crew: Crew, prepared: Prepared, options: ResolveOptions) => Promise<T>,
): Promise<T> {
  const crew = new Crew(spec, options.threads, mentions.table.size);
  try {
    options.onProgress?.('preparing', 0);
    const prepared = await prepare(crew, spec, mentions, options.model && Frequencies.of(options.model));
    return await work(crew, prepared, { ...options, constraints: inSortedOrder(options.constraints, prepared.order) });
  } finally {
    crew.dismiss();
  }
}

async function resolve(
  crew: Crew,
  prepared: Prepared,
  options: ResolveOptions,
  known?: Parameters,
): Promise<Resolution> {
  const { thresholds, constraints, onProgress } = options;
  const { parameters, scored, model } = await trainAndScore(crew, prepared, options, known);

  onProgress?.('clustering', 0.8);
  const judge = new Judge(prepared.spec, prepared.rows, prepared.frequencies, parameters, constraints.different);
  const clustering = await clusterRows(crew, judge, scored, constraints, thresholds);
  crew.dismiss();
  const resolution = inMentionOrder(clustering, prepared, judge.methods.names, oddsOf(thresholds.review));
  onProgress?.('clustering', 1);
  return { model, ...resolution };
}

async function trainAndScore(crew: Crew, prepared: Prepared, options: ResolveOptions, known?: Parameters) {
  if (options.scored && options.model && known)
    return { parameters: known, scored: options.scored, model: options.model };
  const scoring = await trainAndBlock(crew, prepared, options, known);
  options.onProgress?.('scoring', 0.5);
  const scored = crew.start('score', scoring, Math.ceil(prepared.rows.size / PARTITION_ROWS));
  const model = options.model ?? modelOf(scoring, prepared.frequencies);
  return { parameters: scoring.parameters, scored: await scored(), model };
}

async function trainAndBlock(crew: Crew, prepared: Prepared, options: ResolveOptions, known?: Parameters) {
  const { spec, rows, frequencies } = prepared;
  const { constraints, onProgress } = options;
  const { settled, different } = constraints;
  const counted = { rows, counts: frequencies.counts.slots };

  onProgress?.('blocking', 0.25);
  const isAllSettled = known && settled?.every((entity) => entity >= 0);
  const rules = isAllSettled ? [] : usableRules(spec, rows, known?.broad_blocking ?? isSmall(rows));
  const blocking = crew.start('block', { ...counted, rules }, rules.length);
  const start = known ?? untrainedScorer(prepared);
  const blocks = await blocking();

  onProgress?.('training', 0.45);
  const parameters = start instanceof Scorer ? train(start, rows, blocks, constraints) : start;
  const added = known ? [] : usableRules(spec, rows, parameters.broad_blocking).filter((rule) => !rules.includes(rule));
  if (added.length > 0) blocks.push(...(await crew.run('block', { ...counted, rules: added }, added.length)));

  if (!options.model) for (const { oversized } of blocks) for (const key of oversized) frequencies.recordOversized(key);
  return {
    rows,
    counts: frequencies.counts.slots,
    blocks,
    parameters,
    different,
    settled,
    reviewThreshold: options.thresholds.review,
  };
}

function inSortedOrder({ same, different, settled }: Constraints, order: Uint32Array): Constraints {
  const rowOf = new Uint32Array(same.length + different.length > 0 ? order.length : 0);
  for (let row = 0; row < rowOf.length; row++) rowOf[order[row]] = row;
  const moved = (pairs: RowPair[]) => pairs.map(([a, b]): RowPair => [rowOf[a], rowOf[b]]);
  const sorted = settled && sharedArray<Int32Array>(Int32Array, order.length);
  if (settled) sorted?.set(Int32Array.from(order, (mention) => settled[mention]));
  return { same: moved(same), different: moved(different), settled: sorted };
}

function modelOf({ parameters, blocks }: ScoringJob, frequencies: Frequencies): Model {
  const warnings: string[] = [];
  if (!parameters.training.converged) {
    warnings.push(
      `Training did not converge in ${parameters.training.iterations} iterations; its last weights are used.`,
    );
  }
  const unsplit = Math.max(0, ...blocks.map(({ unsplitRows }) => unsplitRows));
  if (unsplit > 0) {
    warnings.push(
      `${unsplit} records are in blocks too large to compare in full; each was compared with those most like it.`,
    );
  }
  return { parameters, frequencies: frequencies.counts.pack(), warnings };
}

function inMentionOrder(clustering: Clustering, { order }: Prepared, methodNames: string[], reviewOdds: number) {
  const { cluster: sortedCluster, clusterCount } = clustering.sets.number();
  const names = new Dictionary();
  const codeOfMethod = methodNames.map((name) => names.code(name));
  const cluster = new Uint32Array(order.length);
  const probability = new Float32Array(order.length);
  const codes = new Uint32Array(order.length);
  for (let row = 0; row < order.length; row++) {
    cluster[order[row]] = sortedCluster[row];
    probability[order[row]] = clustering.probability[row];
    codes[order[row]] = codeOfMethod[clustering.method[row]];
  }
  for (const doubt of clustering.review) [doubt.left, doubt.right] = [order[doubt.left], order[doubt.right]];

  // The edges are not needed again, so the links are written over them.
  const { left, right, odds } = clustering.edges;
  let count = 0;
  for (let edge = 0; edge < left.length; edge++) {
    if (odds[edge] < reviewOdds) continue;
    left[count] = order[left[edge]];
    right[count] = order[right[edge]];
    odds[count++] = shareOf(odds[edge], odds[edge]);
  }
  const links: ScoredPairs = {
    left: left.subarray(0, count),
    right: right.subarray(0, count),
    probability: odds.subarray(0, count),
  };
  return {
    cluster,
    clusterCount,
    probability,
    method: { codes, values: names.values },
    links,
    review: clustering.review,
  };
}
