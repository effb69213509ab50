import type { Mentions, MentionSource } from '../linkage/mentions.js';
import type { Resolver } from '../linkage/resolver.js';
import type { Table } from '../linkage/table.js';
import type { KindName } from './fields.js';
import type { Parties } from './parties.js';

export interface SourceProfile extends MentionSource {
  kind: KindName;
  nameOrder: 'given-first' | 'family-first';
  /** What the row's entity is to its address, such as `located_at` or `parcel_owner`. */
  addressRole: string;
}

/** Rows of one source, mapped to fields but not yet parsed. */
export interface RecordBatch {
  source: SourceProfile;
  /** Columns named by field, and `compare:NAME` and `link:NAME`; cells are trimmed and otherwise as typed. */
  fields: Table;
  keys: string[];
  records: Uint32Array;
}

export interface ConformInput {
  source: SourceProfile;
  fields: Table;
  /** The people and organizations that the rows name. */
  parties: Parties;
  /** Each row's parsed address. */
  places: Table;
}

/** The mentions that a kind finds in a batch: `table`'s row `i` came from the batch's row `rows[i]`, in rising order. */
export interface Conformed {
  table: Table;
  rows: Uint32Array;
}

export type Cell = string | number | boolean | null | readonly string[];
export type MartRow = Record<string, Cell>;

/** Columns that survive together, from one record. They have the same names in the mentions and in the mart. */
export interface GoldenField {
  name: string;
  columns: readonly string[];
  /** A record has the field when it fills any of these. Default: `columns`. */
  presentWhen?: readonly string[];
  /** A value that fails is taken only when no record has a valid one. */
  isValid?: (mentions: Mentions, row: number) => boolean;
  /** From 0 to 99. Of values with as many parts, the one that is written out more fully is the more complete. */
  detail?: (mentions: Mentions, row: number) => number;
}

export interface Kind {
  name: KindName;
  /** Its segment in routes: `persons`. */
  plural: string;
  conform(input: ConformInput): Conformed;
  resolver: Resolver;
  /** Columns whose null rates a run reports. */
  keyColumns: readonly string[];
  goldenFields: readonly GoldenField[];
  /** The mart's column for the name that is shown. */
  nameColumn: string;
  /** The name under which one record shows its entity; all of an entity's are searchable. */
  namesOf(mentions: Mentions, row: number): string[];
  /** Adds to a mart row, which holds the surviving columns, the columns that follow from them or from all members. */
  derive(golden: MartRow, mentions: Mentions, members: Uint32Array): void;
  /** What a new entity's id is first derived from, where the record has something better than its key. */
  foundingKey?(mentions: Mentions, row: number): string;
  /** True when a row that replaced another under the same key plainly describes somebody or something else. */
  isStranger(mentions: Mentions, before: number, after: number): boolean;
  /** What one record says of its entity's ties (role, title, event). Bridges are views over these. */
  factsOf?(mentions: Mentions, row: number): Record<string, Cell> | undefined;
}
