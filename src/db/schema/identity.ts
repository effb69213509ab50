import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, jsonb, pgTable, primaryKey, real, smallint, text } from 'drizzle-orm/pg-core';
import { code } from '../columns.js';

/**
 * The graph: which entity each mention belongs to, and belonged to. The present rows have no `to_version`. No row is
 * ever deleted, so this is also the registry of every id that was minted.
 */
export const assignment = pgTable(
  'assignment',
  {
    record_id: integer().notNull(),
    from_version: integer().notNull(),
    to_version: integer(),
    match_probability: real().notNull(),
    /** Of the method, probability and facts, so that a run rewrites only the rows that changed. */
    content_hash: integer().notNull(),
    part: smallint().notNull(),
    /** False where the entity is suppressed, or has only a match target's rows. */
    served: boolean().notNull(),
    kind: code().notNull(),
    entity_id: code().notNull(),
    match_method: text().notNull(),
    facts: jsonb(),
  },
  (table) => [
    index().on(table.record_id),
    index().on(table.entity_id),
    index('assignment_employer')
      .on(sql`(facts ->> 'employer')`)
      .where(sql`facts ->> 'employer' is not null`),
    index('assignment_jurisdiction')
      .on(table.record_id)
      .where(sql`kind = 'jurisdiction' and to_version is null`),
    index('assignment_hidden')
      .on(table.record_id)
      .where(sql`not served and to_version is null`),
  ],
);

/** The ids that no entity has now. */
export const endedId = pgTable(
  'ended_id',
  {
    id: code().primaryKey(),
    /** Always the end of a chain of merges. Null where the entity lost all its records. */
    merged_into: code(),
    version: integer().notNull(),
    served: boolean().notNull(),
    /** Of a retired entity's founding key, by which another row can bring it back. */
    founding_hash: bigint({ mode: 'number' }),
  },
  (table) => [index().on(table.merged_into), index().on(table.founding_hash)],
);

/**
 * A line is one mention through all the edits and absences of its row, named after the first of them (see
 * `mentionKey`). Ids and decisions pass along it. A mention that is not listed here is alone in its own line.
 */
export const succession = pgTable(
  'succession',
  {
    record_id: integer().notNull(),
    part: smallint().notNull(),
    kind: code().notNull(),
    line: bigint({ mode: 'number' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.record_id, table.part, table.kind] }), index().on(table.line)],
);

export const CHANGE_EVENTS = ['created', 'updated', 'merged', 'split', 'retired', 'suppressed'] as const;

/** The change feed, many events to a row: a first publish makes millions. */
export const changeBatch = pgTable('change_batch', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  version: integer().notNull(),
  kind: code().notNull(),
  event: text({ enum: CHANGE_EVENTS }).notNull(),
  /** Separated by spaces; each is `ID` or `ID:RELATED_ID`. */
  entries: text().notNull(),
});
