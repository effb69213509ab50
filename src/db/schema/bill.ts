import { index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmBill = pgTable(
  'mdm_bill',
  {
    master_bill_id: code().primaryKey(),
    /** Its number, then its title. */
    name: text().notNull(),
    name_norm: text().notNull(),
    openstates_id: text(),
    bill_number: text(),
    title: text(),
    type: text(),
    jurisdiction: text(),
    state: text(),
    session: text(),
    year: integer(),
    status: text(),
    url: text(),
    ...entityColumns(),
  },
  (table) => [
    index().using('hash', table.openstates_id),
    index().using('hash', table.bill_number),
    index('mdm_bill_name_trigrams').using('gin', table.name_norm.op('gin_trgm_ops')),
  ],
);
