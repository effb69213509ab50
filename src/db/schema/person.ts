import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmPerson = pgTable(
  'mdm_person',
  {
    master_person_id: code().primaryKey(),
    full_name: text().notNull(),
    name_norm: text().notNull(),
    city: text(),
    state: text(),
    zip5: text(),
    ...entityColumns(),
  },
  (table) => [index('mdm_person_name_trigrams').using('gin', table.name_norm.op('gin_trgm_ops'))],
);
