import { sql } from 'drizzle-orm';
import { bigint, index, integer, pgTable, primaryKey, smallint } from 'drizzle-orm/pg-core';
import { code } from '../columns.js';

/** An entity filed under one word of its names, and under one word that stands beside it. See `names/keys.ts`. */
const nameKeyTable = (kind: string) =>
  pgTable(
    `${kind}_name_key`,
    {
      pair_key: bigint({ mode: 'number' }).notNull(),
      /** Filled in one row for each entity and word. */
      rank_key: bigint({ mode: 'number' }),
      standing: smallint().notNull(),
      /** The entity's confidence, in hundredths. */
      trust: smallint().notNull(),
      entity_id: code().notNull(),
      /** The entity's names as search words, so that a candidate is scored without reading the mart. */
      names: code().notNull(),
      /** The states, cities, ZIPs and sources of its records. */
      facets: code().notNull(),
    },
    (table) => [
      index().on(table.pair_key),
      index()
        .on(table.rank_key)
        .where(sql`rank_key is not null`),
    ],
  );

export const personNameKey = nameKeyTable('person');
export const organizationNameKey = nameKeyTable('organization');
export const jurisdictionNameKey = nameKeyTable('jurisdiction');
export const billNameKey = nameKeyTable('bill');
export const meetingNameKey = nameKeyTable('meeting');

/** The vocabulary. A word that no entity has any longer stays, with a count of 0, so that readers learn of it. */
export const nameWord = pgTable(
  'name_word',
  {
    kind: code().notNull(),
    word: code().notNull(),
    entities: integer().notNull(),
    /** Two sets of bits that sum up the pair keys which the word has ever had. See `initialBit` and `startBit`. */
    initials: integer().notNull(),
    starts: integer().notNull(),
    /** The version that last changed it. */
    version: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.word] }), index().on(table.version)],
);
