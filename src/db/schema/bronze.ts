import { sql } from 'drizzle-orm';
import { index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { code, moment } from '../columns.js';

export const source = pgTable('source', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull().unique(),
  config: jsonb().$type<Record<string, unknown>>().notNull(),
  /** Rises when a change of config means that the rows already published must be conformed again. */
  revision: integer().notNull().default(1),
  created_at: moment().notNull().defaultNow(),
});

/** One import. A source's loads commit in the order of their ids, so one id marks how much of it a run has seen. */
export const load = pgTable('load', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  source_id: integer()
    .notNull()
    .references(() => source.id),
  header: jsonb().$type<string[]>().notNull(),
  importer: text().notNull(),
  loaded_at: moment().notNull().defaultNow(),
});

/** A source row as it came. It is never changed, except to be retired by a later load. */
export const bronzeRecord = pgTable(
  'bronze_record',
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    source_id: integer().notNull(),
    load_id: integer().notNull(),
    retired_by_load_id: integer(),
    line: integer().notNull(),
    source_pk: code().notNull(),
    /** A JSON array of strings, under the load's header. */
    cells: text().notNull(),
  },
  (table) => [
    index().on(table.source_id, table.source_pk),
    index().on(table.load_id),
    index()
      .on(table.retired_by_load_id)
      .where(sql`retired_by_load_id is not null`),
  ],
);
