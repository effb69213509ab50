import type { Codes } from './shared-arrays.js';
import type { Column, Table } from './table.js';

/** Everything that the engine needs to know to link one kind of record. */
export interface LinkageSpec {
  /** The kind's name, by which a scoring thread finds this spec. */
  name: string;
  /** In order: a term can be made from those before it. */
  terms: Record<string, TermRule>;
  /** Rows equal in these terms count once in term frequencies. Put first the term that most candidates share. */
  countedOnceBy: string[];
  /** The most decisive first, so that hopeless pairs are left early. `compare:` columns are added to them. */
  comparisons: Comparison[];
  /** The comparisons that make up the name. It agrees when all were made and none `differs`. */
  nameFields: string[];
  lookalikes: Lookalike[];
  blocking: BlockingRule[];
  /** Each of these terms makes a broad blocking rule with each `compare:` column. */
  blockedWithCompared?: string[];
  identifiers: Identifier[];
  /** Terms of which an entity has one value at most, such as a generational suffix. */
  exclusive: { rule: string; term: string }[];
  /** Terms within which an agreeing name is enough for a low-trust record, with the match type that it gives. */
  lowTrustScopes: { term: string; matchType: string }[];
  /** Strongest evidence first. A pair has the first that one of its levels names, or else `name`. */
  matchTypes: string[];
}

/** A value that rows are compared or blocked on. Its text is worked out once for each distinct value. */
export type TermRule = (
  | { column: string | ((table: Table) => Column | undefined); clean?: (value: string) => string }
  /** `wordShare` works where the parent term has `countWords`. */
  | { from: string; derive: (text: string, wordShare: (word: string) => number) => string }
  /** Missing where a part of `all` is. It has no text. */
  | { all: string[]; optional?: string[] }
) & {
  /** How often two strangers share a value that little data has shown to be common. Only such terms are counted. */
  typicalShare?: number;
  /** Shares known beforehand, by text. They stand in for counts while the data is small. */
  knownShares?: ReadonlyMap<string, number>;
  /** A household shares it, which the lookalike classes allow for, so its first few holders make it no commoner. */
  ofHousehold?: boolean;
  /** Counts its space-separated words too. */
  countWords?: boolean;
};

/** A term's values. Read them with `hashAt`, `textAt` and `compareTexts` from terms.ts. */
export interface Term {
  /** By row. Equal values have one code, and the missing value has 0. */
  codes: Codes;
  /** By code; 0 for the missing value. */
  hashes: Uint32Array;
  /** By code: how many other entities have the value, as a share of all. */
  shares: Float32Array;
  /** The share of a value that no other entity has. */
  leastShare: number;
  /** The texts of all codes, joined, and where each starts. */
  text: string;
  starts: Uint32Array;
  isEmpty: boolean;
}

/** As much of a term as blocking reads. */
export type HashedTerm = Pick<Term, 'codes' | 'hashes'>;

export interface Level {
  /** How often records of one entity are at this level, before training. Scaled to sum to 1 within a `context`. */
  m: number;
  /** How often strangers are, before sampling. Left out where `frequency` gives it. */
  u?: number;
  /** Keeps `u` as declared, where strangers that come near a match are not like strangers at random. */
  fixed?: boolean;
  /**
   * u is `scale` (default 1) times the share of the commoner of the two values, plus `crowd` times the share of the
   * rarer: a spelling that many others have is a name of its own, and no slip.
   */
  frequency?: { term: string; scale?: number; crowd?: number };
  /** Levels of one context are the alternatives open to a pair, given which parts both rows fill. */
  context?: string;
  /** One side says too little to tell (an initial). Between clusters it counts only where no other level applies. */
  vague?: boolean;
  differs?: boolean;
  /** Explains a record that differs from the others. Two groups that each keep to their own value are less likely one. */
  oneOff?: boolean;
  /** Too loose for a low-trust record to join on its name within a scope: it goes to review. */
  nearMiss?: boolean;
  /** Forbids a join, unless training finds more than this share of true matches at the level. */
  stopsBelow?: number;
  /** Training never counts more matches here than this many times those at the other levels. */
  atMost?: number;
  /**
   * Data of fewer rows than this cannot show how many strangers share a name. Unless another field `identifies`, a pair
   * at this level is taken for them the more readily, the smaller the data.
   */
  doubtedBelow?: number;
  /** Lookalikes at this level are taken to be as scarce as duplicates, so that it reads alike in a file with few. */
  presumed?: boolean;
  /** Specific enough to link a record that has only part of a name. */
  identifies?: boolean;
  matchType?: string;
}

/** Gives the level of two rows, or `NO_EVIDENCE`. It must be symmetric. */
export type Comparator = (a: number, b: number) => number;
export const NO_EVIDENCE = -1;

export interface Evidence {
  terms: Record<string, Term>;
  wordShare(term: string, word: string): number;
}

export interface Comparison<Name extends string = string> {
  field: string;
  /** It is made only when each row has one of these terms. */
  terms: string[];
  /** The mention's columns that an explanation shows. */
  shows: string[];
  levels: Record<Name, Level>;
  /** How many pairs the declared `m` weigh against the data. */
  priorPairs?: number;
  /** Called once in each thread. `level` gives each level's number. */
  bind(evidence: Evidence, level: Record<Name, number>): Comparator;
}

/** Lets `bind` know the names of the levels. */
export const comparison = <Name extends string>(declared: Comparison<Name>): Comparison => declared;

/** A class of different entities that agree far more than strangers do: relatives, or chapters of one society. */
export interface Lookalike {
  name: string;
  /** How many such records a record has, before training. */
  perRecord: number;
  /** How many records that weighs against the data. A rare class needs many, or one family would set its rate. */
  priorRecords?: number;
  /**
   * By field, how often the two have it in common, and so compare as one entity would; else they compare as strangers.
   * `compare` stands for all `compare:` columns.
   */
  shares: Record<string, number>;
  /** By field, how often they are at each level, where `shares` cannot say it. */
  levels?: Record<string, Record<string, number>>;
}

/** Rows equal in all terms of `on` are compared. A rule whose terms the data lacks costs nothing. */
export interface BlockingRule {
  on: string[];
  /** The terms of `on` can stand in each other's places. */
  anyOrder?: boolean;
  /** A block of more than `limit` rows is split on the first of these, then on the next, and so on. */
  splitBy: string[];
  limit?: number;
  /** Casts a wide net, so it is used only on data that is small, or whose names training finds unreliable. */
  broad?: boolean;
}

/** Equal values mean one entity. For a low-trust record, the name must always agree too. */
export interface Identifier {
  /** Also the `match_method`. */
  term: string;
  /** What the names must do: anything, not differ in every field, not differ in the first field, or agree. */
  names: 'any' | 'overlap' | 'compatible' | 'agree';
  /** Different values mean different entities: always, or where the rows are equal in the term `within`. */
  exclusive?: true | { within: string };
}
