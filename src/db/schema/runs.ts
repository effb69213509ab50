import { sql } from 'drizzle-orm';
import { boolean, integer, jsonb, pgTable, real, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { moment } from '../columns.js';

export const RUN_STATUSES = ['queued', 'running', 'succeeded', 'failed', 'cancelled', 'held'] as const;

export const run = pgTable(
  'run',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    status: text({ enum: RUN_STATUSES }).notNull().default('queued'),
    full: boolean().notNull().default(false),
    dry_run: boolean().notNull().default(false),
    /** Limits the run to one kind. */
    kind: text(),
    requested_by: text().notNull(),
    approved_by: text(),
    stage: text(),
    progress: real().notNull().default(0),
    /** Why it failed or is held. */
    reason: text(),
    plan: jsonb(),
    report: jsonb(),
    created_at: moment().notNull().defaultNow(),
    started_at: moment(),
    finished_at: moment(),
  },
  (table) => [
    uniqueIndex('run_one_running')
      .on(table.status)
      .where(sql`status = 'running'`),
  ],
);
