import type { Edges } from './edges.js';
import type { Mentions } from './mentions.js';
import type { LinkageSpec } from './spec.js';
import type { Column, Table } from './table.js';

/** What training learned. It is stored with the run, and scores later records without the rest of the data. */
export interface Model {
  /** Plain JSON that people can read, export and pin. */
  parameters: Record<string, unknown>;
  /** Counts of values in the data that was resolved, packed. */
  frequencies: Uint8Array;
  warnings: string[];
}

export const NO_MODEL: Model = { parameters: {}, frequencies: new Uint8Array(), warnings: [] };

export interface Thresholds {
  /** Records join from this probability. */
  match: number;
  /** Stands for `match` where fixed rules decide: their confidences are a scale of their own, and no probabilities. */
  rule: number;
  /** From here up to `match`, they go to review. */
  review: number;
}

export const DEFAULT_THRESHOLDS: Thresholds = { match: 0.85, rule: 0.7, review: 0.25 };

/** One threshold for every kind, as a command's option gives it. */
export const thresholdsAt = (match: number): Thresholds => ({
  match,
  rule: match,
  review: Math.min(match, DEFAULT_THRESHOLDS.review),
});

export type RowPair = readonly [number, number];

export interface Constraints {
  /** Stewards' decisions. They bind clustering, and are labels for training. */
  same: RowPair[];
  different: RowPair[];
  /**
   * In an incremental run, each row's present entity as a small number, or -1 for a row that is open. Settled rows
   * begin joined as they are, and no pair of two settled rows is scored.
   */
  settled?: Int32Array;
}

export interface ResolveOptions {
  thresholds: Thresholds;
  constraints: Constraints;
  /** A stored model. With none, one is trained. */
  model?: Model;
  /** A pinned model's parameters: they are used as they are, and only the frequencies are counted anew. */
  pinned?: Model['parameters'];
  /** Where the pairs have been scored with `model` in shares, so that only clustering is left to do. */
  scored?: {
    /** They may repeat a pair, and know nothing of the stewards' decisions. */
    edges: Edges;
    /** The frequencies that scoring used, which lack the model's notes of oversized blocks. */
    by: Model;
  };
  /** Asks for the rows' blocking keys too, where resolving has done most of the work for them. */
  withKeys?: boolean;
  /** Threads to score on, the caller's included. The result does not depend on it. */
  threads: number;
  onProgress?: (step: string, share: number) => void;
}

export interface ScoredPairs {
  left: Uint32Array;
  right: Uint32Array;
  probability: Float32Array;
}

export interface DoubtfulPair {
  left: number;
  right: number;
  probability: number;
  /** `review_band`, `ambiguous`, `low_trust`, `key_conflict` and so on. */
  reason: string;
}

export interface Resolution {
  model: Model;
  /** Each row's cluster, from 0 up to `clusterCount`. */
  cluster: Uint32Array;
  clusterCount: number;
  /** How sure it is that each row belongs to its cluster; 1 for a row that is alone. */
  probability: Float32Array;
  /** Each row's `match_method`. */
  method: Column;
  /** Pairs from the review threshold up, each once. */
  links: ScoredPairs;
  /** What a steward should look at: at most one pair for any two clusters. */
  review: DoubtfulPair[];
  keys?: BlockingKeys;
}

/** `keys[i]` is a blocking key of row `rows[i]`. */
export interface BlockingKeys {
  rows: Uint32Array;
  keys: Uint32Array;
}

export interface Candidate {
  /** The best-matching row of a settled entity. */
  row: number;
  probability: number;
  matchType: string;
}

export interface Match {
  decision: 'match' | 'review' | 'none';
  reason: string;
  /** Best first, one for each entity. */
  candidates: Candidate[];
}

export interface Explanation {
  /** Weights are in bits: the total is the prior plus the fields' weights. */
  prior: number;
  fields: { field: string; level: string; weight: number; left: string; right: string }[];
  weight: number;
  probability: number;
  matchType: string;
  /** The rule that forbids joining the two, whatever their weight. */
  stoppedBy?: string;
  /** The rule does not keep their clusters apart: other rows can make up for it. */
  stopsOnlyPair?: boolean;
}

/** How the records of one kind become clusters. Batch runs, incremental runs, live matching and `dedupe` share it. */
export interface Resolver {
  /** It joins from `thresholds.rule`. */
  followsRules?: boolean;
  resolve(mentions: Mentions, options: ResolveOptions): Promise<Resolution>;
  /** Where it scores pairs by a model. Any other resolver needs none, and joins only rows that share a blocking key. */
  spec?: LinkageSpec;
  /** Rows that belong together mostly agree in the first of these that they fill, so a share of the rows keeps to it. */
  homeColumns?(table: Table): Column[];
  /**
   * Rows that could bear on each other share a key. A row's keys depend on its values and the model alone, so they are
   * stored, and a later row finds its candidates by them.
   */
  blockingKeys(mentions: Mentions, model: Model): BlockingKeys;
  /** Matches each open row (-1 in `settled`), in row order and by itself, against the settled entities. */
  match(mentions: Mentions, settled: Int32Array, model: Model, thresholds: Thresholds): Match[];
  explain(mentions: Mentions, model: Model, left: number, right: number): Explanation;
}
