import { bigint, customType, integer, json, real, text, timestamp } from 'drizzle-orm/pg-core';

export const bytea = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

/** Text that sorts by its bytes, which indexes several times faster than by a language's rules. For ids and keys. */
export const code = customType<{ data: string }>({ dataType: () => 'text collate "C"' });

export const moment = () => timestamp({ withTimezone: true });

/** What every `mdm_` entity mart has after its own columns. */
export const entityColumns = () => ({
  other_names: text().array().notNull(),
  sources: text().array().notNull(),
  source_count: integer().notNull(),
  record_count: integer().notNull(),
  /** The trust of its most trusted record. */
  confidence: real().notNull(),
  trust_tier: text().notNull(),
  completeness: real().notNull(),
  verified_at: moment(),
  verified_by: text(),
  /** For each golden field, the bronze record that it came from, or 0 where a steward pinned it. */
  lineage: json().$type<Record<string, number>>().notNull(),
  /** Of the other columns, so that a run rewrites only the rows that changed. */
  content_hash: bigint({ mode: 'number' }).notNull(),
});
