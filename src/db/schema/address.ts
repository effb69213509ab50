import { sql } from 'drizzle-orm';
import { boolean, doublePrecision, index, integer, pgTable, pgView, real, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';
import { isServed } from '../served.js';

export const mdmAddress = pgTable(
  'mdm_address',
  {
    master_address_id: code().primaryKey(),
    /** Shared by the units of a building. Null for a box, and for an address with no key. */
    building_id: code(),
    full_address: text().notNull(),
    address_norm: text().notNull(),
    street_number: text(),
    street_name: text(),
    unit: text(),
    unit_label: text(),
    po_box: text(),
    city: text(),
    county: text(),
    state: text(),
    zip5: text(),
    zip4: text(),
    country: text().notNull(),
    lat: doublePrecision(),
    lon: doublePrecision(),
    /** The point is the centre of the ZIP or the city. */
    approximate: boolean().notNull(),
    /** These two are filled from a gazetteer, once one is loaded. */
    place_geoid: text(),
    city_in_gazetteer: boolean(),
    ...entityColumns(),
  },
  (table) => [
    index().on(table.building_id),
    index('mdm_address_city').on(sql`replace(city, ' ', '') collate "C"`),
    index()
      .on(table.place_geoid)
      .where(sql`place_geoid is not null`),
    index('mdm_address_trigrams').using('gin', table.address_norm.op('gin_trgm_ops')),
  ],
);

/**
 * What the search and map indexes have in common: a row holds the packed entries of all its addresses. A row that has
 * lost them all stays, empty, so that a reader which asks for the rows after a version hears of it.
 */
const bucketColumns = () => ({ bucket: code().notNull(), version: integer().notNull(), entries: text().notNull() });

/** One street in one town and ZIP, or the boxes there. */
export const addressStreet = pgTable('address_street', bucketColumns(), (table) => [
  index().on(table.bucket),
  index().on(table.version),
]);

/** One square of the map, with the count, centre and bounds of the addresses shown in it. */
export const addressSquare = pgTable(
  'address_square',
  {
    ...bucketColumns(),
    count: integer().notNull(),
    lon: doublePrecision().notNull(),
    lat: doublePrecision().notNull(),
    west: doublePrecision().notNull(),
    south: doublePrecision().notNull(),
    east: doublePrecision().notNull(),
    north: doublePrecision().notNull(),
  },
  (table) => [index().on(table.bucket), index().on(table.version)],
);

const ROLE = `coalesce(a.facts ->> 'role', 'located_at')`;

/** Each source row with the address that it gives. */
export const mdmBridgeAddressXref = pgView('mdm_bridge_address_xref', {
  master_address_id: code().notNull(),
  source: text().notNull(),
  source_pk: code().notNull(),
  role: text().notNull(),
  match_method: text().notNull(),
  match_probability: real().notNull(),
  record_id: integer().notNull(),
}).as(
  sql.raw(`select a.entity_id as master_address_id, s.name as source, b.source_pk, ${ROLE} as role, a.match_method,
      a.match_probability, a.record_id
    from assignment a
    join bronze_record b on b.id = a.record_id
    join source s on s.id = b.source_id
    where ${isServed('a', 'address')}`),
);

/** Each entity of a kind with each address that one of its rows gives, once for each role. A row that only refers to it does not. */
export const addressBridgeQuery = (kind: 'person' | 'organization') =>
  sql.raw(`select e.entity_id as master_${kind}_id, a.entity_id as master_address_id, ${ROLE} as role,
      count(*)::integer as record_count
    from assignment e
    join assignment a on a.record_id = e.record_id
    where ${isServed('e', kind)} and ${isServed('a', 'address')} and e.facts ->> 'is_reference' is null
    group by 1, 2, 3`);

export const mdmBridgePersonAddress = pgView('mdm_bridge_person_address', {
  master_person_id: code().notNull(),
  master_address_id: code().notNull(),
  role: text().notNull(),
  record_count: integer().notNull(),
}).as(addressBridgeQuery('person'));
