import { sql } from 'drizzle-orm';
import { date, index, pgTable, smallint, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

/** The street line and the area of a person's or an organization's golden address. */
export const mainAddressColumns = () => ({
  address: text(),
  city: text(),
  county: text(),
  state: text(),
  zip5: text(),
});

export const mdmPerson = pgTable(
  'mdm_person',
  {
    master_person_id: code().primaryKey(),
    full_name: text().notNull(),
    name_norm: text().notNull(),
    title: text(),
    given_name: text(),
    middle_name: text(),
    family_name: text(),
    suffix: text(),
    nickname: text(),
    gender: text(),
    birth_date: date(),
    birth_year: smallint(),
    email: text(),
    phone: text(),
    employer: text(),
    occupation: text(),
    /** With its state: `NC:AA12345`. */
    voter_id: code(),
    wikidata_id: text(),
    ...mainAddressColumns(),
    ...entityColumns(),
  },
  (table) => [
    index('mdm_person_name_trigrams').using('gin', table.name_norm.op('gin_trgm_ops')),
    index('mdm_person_voter_id')
      .on(table.voter_id)
      .where(sql`voter_id is not null`),
  ],
);
