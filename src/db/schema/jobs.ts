import { boolean, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { moment } from '../columns.js';
import { run } from './runs.js';

/** The state of the loads and settings when a run was asked for. While it holds, asking again joins that run. */
export const runRequest = pgTable('run_request', {
  run_id: integer()
    .primaryKey()
    .references(() => run.id, { onDelete: 'cascade' }),
  inputs: text().notNull(),
});

/** At most one row. */
export const runSchedule = pgTable('run_schedule', {
  id: integer().primaryKey().default(1),
  cron: text().notNull(),
  timezone: text().notNull(),
  full: boolean().notNull(),
  set_by: text().notNull(),
  next_run_at: moment().notNull(),
});
