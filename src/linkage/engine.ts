import { sumOf } from '../normalize/sum.js';
import { storedKeys, type Blocks } from './blocking.js';
import { clusterRows, type Clustering } from './cluster.js';
import { Crew } from './crew.js';
import { distinctEdges, renumberedEdges } from './edges.js';
import { shareOf } from './entities.js';
import { explainPair } from './explain.js';
import { Frequencies } from './frequencies.js';
import { Judge } from './judge.js';
import { matchRows } from './match.js';
import type { Mentions } from './mentions.js';
import { modelOf } from './model.js';
import { readParameters, type Parameters } from './parameters.js';
import { entityColumns, extentOf, prepare, prepareInPlace, type Prepared } from './prepare.js';
import type { Constraints, Model, Resolution, ResolveOptions, Resolver, RowPair, ScoredPairs } from './resolver.js';
import { oddsOf, type Scorer } from './scorer.js';
import { gather, scatter, sequence, sharedArray } from './shared-arrays.js';
import type { LinkageSpec } from './spec.js';
import { Dictionary } from './table.js';
import { blockAndTrain, train, untrainedScorer } from './train.js';
import { samplingInterval } from './training-sample.js';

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
    spec,
    homeColumns: (table) => entityColumns(spec, table),
    async resolve(mentions, options) {
      const crew = new Crew(spec, options.threads, mentions.table.size);
      try {
        options.onProgress?.('preparing', 0);
        const counted = options.scored?.by ?? options.model;
        const prepared = await prepare(crew, spec, mentions, counted && Frequencies.of(counted));
        return await resolve(crew, prepared, inSortedOrder(options, prepared.order), knownTo(options));
      } finally {
        crew.dismiss();
      }
    },
    blockingKeys: (mentions, model) => storedKeys(judgeWith(mentions, model)),
    match: (mentions, settled, model, thresholds) =>
      matchRows(judgeWith(mentions, model, forLaterRecords(parametersOf(model))), settled, thresholds),
    explain: (mentions, model, left, right) => explainPair(judgeWith(mentions, model), mentions.table, left, right),
  };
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
  const keys = options.withKeys
    ? storedKeys({ ...prepared, frequencies: Frequencies.of(model), parameters })
    : undefined;
  if (keys) gather(prepared.order, keys.rows, keys.rows);
  onProgress?.('clustering', 1);
  return { model, keys, ...resolution };
}

async function trainAndScore(crew: Crew, prepared: Prepared, options: ResolveOptions, known?: Parameters) {
  const { spec, rows, frequencies } = prepared;
  const { constraints, thresholds, onProgress } = options;
  const { settled, different } = constraints;
  if (options.scored && options.model && known) {
    const scored = [distinctEdges(options.scored.edges, rows.size, different)];
    return { parameters: known, scored, model: options.model };
  }

  onProgress?.('blocking', 0.25);
  const counted = { rows, counts: frequencies.counts.slots };
  const extent = extentOf(rows);
  const isAllSettled = known && settled?.every((entity) => entity >= 0);
  let untrained: Scorer | undefined;
  const { parameters, blocks } = await blockAndTrain<Blocks>(spec, extent, known, {
    block(rules) {
      const blocking = crew.start('block', { ...counted, rules }, isAllSettled ? 0 : rules.length);
      if (!known) untrained ??= untrainedScorer(prepared);
      return blocking();
    },
    train(blocks) {
      onProgress?.('training', 0.45);
      const every = samplingInterval(sumOf(blocks, ({ members }) => members.length));
      return train(untrained as Scorer, { rows, blocks, every, decisions: constraints }, extent);
    },
  });

  onProgress?.('scoring', 0.5);
  const scoring = { ...counted, blocks, parameters, different, settled, reviewThreshold: thresholds.review };
  const scored = crew.start('score', scoring, Math.ceil(rows.size / PARTITION_ROWS));
  const model = options.model ?? modelOf(parameters, frequencies, blocks);
  return { parameters, scored: await scored(), model };
}

/** The options, with the rows that they name numbered as the prepared rows are. */
function inSortedOrder(options: ResolveOptions, order: Uint32Array): ResolveOptions {
  const { scored } = options;
  const { same, different, settled } = options.constraints;
  const rowOf = scored || same.length + different.length > 0 ? scatter(sequence(order.length), order) : order;
  const moved = (pairs: RowPair[]) => pairs.map(([a, b]): RowPair => [rowOf[a], rowOf[b]]);
  const sorted = settled && sharedArray<Int32Array>(Int32Array, order.length);
  if (settled) sorted?.set(Int32Array.from(order, (mention) => settled[mention]));
  const constraints: Constraints = { same: moved(same), different: moved(different), settled: sorted };
  return {
    ...options,
    constraints,
    scored: scored && { ...scored, edges: renumberedEdges(scored.edges, (mention) => rowOf[mention]) },
  };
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
