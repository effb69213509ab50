import { index, integer, json, jsonb, pgTable, primaryKey, real, smallint, text, uuid } from 'drizzle-orm/pg-core';
import { bytea, code, moment } from '../columns.js';

export const setting = pgTable('setting', {
  name: text().primaryKey(),
  value: jsonb().notNull(),
  changed_by: text().notNull(),
  changed_at: moment().notNull().defaultNow(),
});

export const model = pgTable('model', {
  id: uuid().primaryKey().defaultRandom(),
  kind: text().notNull(),
  run_id: integer().notNull(),
  parameters: json().$type<Record<string, unknown>>().notNull(),
  warnings: jsonb().$type<string[]>().notNull(),
  /** Emptied when a later model takes over. */
  frequencies: bytea().notNull(),
  trained_at: moment().notNull().defaultNow(),
});

/** How much of a source a run has seen. */
export interface SourceMark {
  load: number;
  revision: number;
  rows: number;
}
export type Marks = Partial<Record<number, SourceMark>>;

/** What the served entities of a kind were made from. */
export const kindState = pgTable('kind_state', {
  kind: text().primaryKey(),
  marks: jsonb().$type<Marks>().notNull(),
  /** A digest of the settings that bear on this kind. */
  settings: text().notNull(),
  model_id: uuid().references(() => model.id),
  mentions_at_training: integer().notNull(),
  mentions_changed_since: integer().notNull(),
});

/** Blocking keys, packed: each row holds (key, record id) pairs of 32-bit numbers whose keys begin with `bucket`. */
export const blockingBucket = pgTable(
  'blocking_bucket',
  { bucket: integer().notNull(), kind: code().notNull(), entries: bytea().notNull() },
  (table) => [index().on(table.bucket)],
);

/** Scored pairs, each once. A pair can outlast its right record, so join both ends to present assignments. */
export const linkScore = pgTable(
  'link_score',
  {
    left_record: integer().notNull(),
    right_record: integer().notNull(),
    probability: real().notNull(),
    left_part: smallint().notNull(),
    right_part: smallint().notNull(),
    kind: code().notNull(),
  },
  (table) => [index().on(table.left_record)],
);

/** What one task of a run hands to the next. Unlogged: whatever a crash loses is computed again. */
export const runArtifact = pgTable(
  'run_artifact',
  { run_id: integer().notNull(), name: text().notNull(), piece: integer().notNull(), data: bytea().notNull() },
  (table) => [primaryKey({ columns: [table.run_id, table.name, table.piece] })],
);

/** Indexes that were dropped for a bulk load, until they are built again. */
export const deferredIndex = pgTable('deferred_index', { name: text().primaryKey(), definition: text().notNull() });
