import { sql } from 'drizzle-orm';
import { index, integer, jsonb, pgTable, pgView, smallint, text } from 'drizzle-orm/pg-core';
import { code, moment } from '../columns.js';

export const source = pgTable('source', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull().unique(),
  config: jsonb().$type<Record<string, unknown>>().notNull(),
  /** What its files showed where the config is silent: kind, key, name order. */
  inferred: jsonb().$type<Record<string, unknown>>().notNull().default({}),
  /** Rises when a change of config means that the rows already published must be conformed again. */
  revision: integer().notNull().default(1),
  created_at: moment().notNull().defaultNow(),
  /** A removed source has no live records. It is kept for their history, and its name can be used again. */
  removed_at: moment(),
});

export const LOAD_MODES = ['snapshot', 'append', 'delete'] as const;

/** One import. A source's loads commit in the order of their ids, so one id marks how much of it a run has seen. */
export const load = pgTable(
  'load',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    source_id: integer()
      .notNull()
      .references(() => source.id),
    mode: text({ enum: LOAD_MODES }).notNull().default('snapshot'),
    header: jsonb().$type<string[]>().notNull(),
    files: jsonb().$type<string[]>().notNull().default([]),
    /** SHA-256 of each file's unpacked bytes. */
    digests: text().array().notNull().default([]),
    added: integer().notNull().default(0),
    retired: integer().notNull().default(0),
    /** What the import reported. */
    summary: jsonb(),
    importer: text().notNull(),
    loaded_at: moment().notNull().defaultNow(),
  },
  (table) => [index().on(table.source_id, table.id)],
);

const rawRow = () => ({
  source_id: integer().notNull(),
  load_id: integer().notNull(),
  retired_by_load_id: integer(),
  line: integer().notNull(),
  /** Its place among the load's files. */
  file: smallint().notNull().default(0),
  source_pk: code().notNull(),
  /** A JSON array of strings, under the load's header. */
  cells: text().notNull(),
});

/** A source row as it came. It is never changed, except to be retired by a later load. */
export const bronzeRecord = pgTable(
  'bronze_record',
  { id: integer().primaryKey().generatedByDefaultAsIdentity(), ...rawRow() },
  (table) => [
    index().on(table.source_id, table.source_pk),
    index().on(table.load_id),
    index()
      .on(table.retired_by_load_id)
      .where(sql`retired_by_load_id is not null`),
  ],
);

/** The raw rows of sources of transactions. Each load has a table that inherits from this, indexed once it is full. */
export const bronzeTransaction = pgTable('bronze_transaction', {
  ...rawRow(),
  /** The `source_pk` of the donor's record. */
  record_pk: code().notNull(),
});

export const reject = pgTable(
  'reject',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    load_id: integer().notNull(),
    file: text().notNull(),
    line: integer().notNull(),
    reason: text().notNull(),
    text: text().notNull(),
  },
  (table) => [index().on(table.load_id, table.id)],
);

/** Each live transaction, with the record of its donor. */
export const transactionXref = pgView('transaction_xref', {
  source: text().notNull(),
  source_id: integer().notNull(),
  transaction_pk: text().notNull(),
  source_pk: text().notNull(),
  record_id: integer().notNull(),
  load_id: integer().notNull(),
  line: integer().notNull(),
  cells: text().notNull(),
}).as(sql`
  select s.name as source, t.source_id, t.source_pk as transaction_pk, r.source_pk, r.id as record_id,
    t.load_id, t.line, t.cells
  from bronze_transaction t
  join source s on s.id = t.source_id
  join bronze_record r on r.source_id = t.source_id and r.source_pk = t.record_pk and r.retired_by_load_id is null
  where t.retired_by_load_id is null
    and t.load_id >= (select max(l.id) from load l where l.source_id = s.id and l.mode = 'snapshot')`);
