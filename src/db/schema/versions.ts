import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { moment } from '../columns.js';

/** One change of what is served: a run's publish, or a steward's action. Versions commit in the order of their ids. */
export const version = pgTable('version', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  run_id: integer(),
  actor: text().notNull(),
  published_at: moment().notNull().defaultNow(),
});
