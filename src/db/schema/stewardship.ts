import { sql } from 'drizzle-orm';
import { bigint, index, integer, jsonb, pgTable, pgView, primaryKey, real, smallint, text } from 'drizzle-orm/pg-core';
import { KIND_NAMES } from '../../kinds/fields.js';
import { code, moment } from '../columns.js';

export const ACTIONS = ['same', 'different', 'merge', 'split', 'pin', 'verify', 'suppress'] as const;

/** The stewards' log. A decision binds every run until it is undone, and is never deleted. */
export const decision = pgTable('decision', {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  kind: text({ enum: KIND_NAMES }).notNull(),
  action: text({ enum: ACTIONS }).notNull(),
  /** The golden field that a pin sets, and the values of its columns. */
  field: text(),
  values: jsonb().$type<Record<string, string>>(),
  note: text(),
  version: integer().notNull(),
  decided_by: text().notNull(),
  decided_at: moment()
    .notNull()
    .default(sql`clock_timestamp()`),
  undone_by: text(),
  undone_at: moment(),
});

/** The mentions that a decision was made about. */
export const decisionRecord = pgTable(
  'decision_record',
  {
    decision_id: integer()
      .notNull()
      .references(() => decision.id),
    record_id: integer().notNull(),
    part: smallint().notNull(),
    /** `different` and `split` keep records of different sides apart. */
    side: smallint().notNull(),
    /** Its entity just before the decision. Null for a record that no run had seen. */
    entity_id: code(),
  },
  (table) => [
    primaryKey({ columns: [table.decision_id, table.record_id, table.part] }),
    index().on(table.record_id),
    index().on(table.entity_id),
  ],
);

/** Pairs that the resolver was unsure of. */
export const reviewItem = pgTable(
  'review_item',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    left_record_id: integer().notNull(),
    right_record_id: integer().notNull(),
    left_part: smallint().notNull(),
    right_part: smallint().notNull(),
    probability: real().notNull(),
    priority: integer().notNull(),
    /** How often it was put off. It then comes after all that were put off less often. */
    skips: integer().notNull().default(0),
    kind: text({ enum: KIND_NAMES }).notNull(),
    reason: text().notNull(),
  },
  (table) => [
    index('review_item_order').on(table.skips, sql`(-priority)`, table.id),
    index().on(table.left_record_id),
    index().on(table.right_record_id),
  ],
);

const DECIDED_MENTIONS = `select r.decision_id, d.kind, d.action, r.side,
    coalesce(own.line, r.record_id::bigint * 256 + r.part) as line,
    coalesce(member.record_id, r.record_id) as record_id, coalesce(member.part, r.part) as part
  from decision d
  join decision_record r on r.decision_id = d.id
  left join succession own on (own.record_id, own.part, own.kind) = (r.record_id, r.part, d.kind)
  left join succession member on (member.line, member.kind) = (own.line, own.kind)
  where d.undone_at is null`;

/** Every mention that a standing decision applies to: those that it was made about, and the rest of their lines. */
export const decidedMention = pgView('decided_mention', {
  decision_id: integer().notNull(),
  kind: text().notNull(),
  action: text().notNull(),
  side: smallint().notNull(),
  line: bigint({ mode: 'number' }).notNull(),
  record_id: integer().notNull(),
  part: smallint().notNull(),
}).as(sql.raw(DECIDED_MENTIONS));

/** The rows that a new snapshot must keep though it lacks them, with their updates that no run has seen yet. */
export const verifiedRecord = pgView('verified_record', { record_id: integer().notNull() }).as(
  sql.raw(`select distinct kept.id as record_id
    from (${DECIDED_MENTIONS} and d.action = 'verify') verified
    join bronze_record seen on seen.id = verified.record_id
    join bronze_record kept on (kept.source_id, kept.source_pk) = (seen.source_id, seen.source_pk)
    where kept.id = seen.id or not exists (select from assignment where record_id = kept.id)`),
);
