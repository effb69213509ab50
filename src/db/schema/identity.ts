import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, real, smallint, text } from 'drizzle-orm/pg-core';
import { code } from '../columns.js';

/** The graph: which entity each mention belongs to, and belonged to. The present rows have no `to_version`. */
export const assignment = pgTable(
  'assignment',
  {
    record_id: integer().notNull(),
    from_version: integer().notNull(),
    to_version: integer(),
    match_probability: real().notNull(),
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
    index('assignment_hidden')
      .on(table.record_id)
      .where(sql`not served and to_version is null`),
  ],
);
