import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { code, moment } from '../columns.js';

export const ROLES = ['read', 'admin'] as const;

export const apiKey = pgTable('api_key', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** What its holder's imports, runs and decisions are attributed to. */
  name: text().notNull(),
  role: text({ enum: ROLES }).notNull(),
  /** SHA-256 of the secret, which is random and so needs no slow hash. */
  hash: code().notNull().unique(),
  created_at: moment().notNull().defaultNow(),
  expires_at: moment(),
  revoked_at: moment(),
});
