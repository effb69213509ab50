import { sql } from 'drizzle-orm';
import { boolean, doublePrecision, index, integer, pgTable, pgView, real, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';
import { isServed } from '../served.js';

export const mdmJurisdiction = pgTable(
  'mdm_jurisdiction',
  {
    master_jurisdiction_id: code().primaryKey(),
    name: text().notNull(),
    name_norm: text().notNull(),
    type: text(),
    geoid: text(),
    /** A city that is also a county subdivision, or a county's equivalent, has a GEOID as each. */
    geoids: text().array().notNull(),
    fips_code: text(),
    nces_id: text(),
    wikidata_id: text(),
    state: text(),
    county: text(),
    county_fips: text(),
    city: text(),
    zip5: text(),
    lat: doublePrecision(),
    lon: doublePrecision(),
    website: text(),
    domain: text(),
    websites: text().array().notNull(),
    domains: text().array().notNull(),
    ...entityColumns(),
  },
  (table) => [
    index().on(table.geoid),
    index().using('gin', table.domains),
    index('mdm_jurisdiction_name_trigrams').using('gin', table.name_norm.op('gin_trgm_ops')),
  ],
);

/** The names by which addresses give the gazetteer's places and towns. */
export const gazetteerCity = pgTable(
  'gazetteer_city',
  {
    master_jurisdiction_id: code().notNull(),
    state: text().notNull(),
    /** In upper case, without spaces. */
    city: text().notNull(),
    is_alias: boolean().notNull(),
    /** Null for a town that is a county subdivision and no place. */
    place_geoid: text(),
    lat: doublePrecision(),
    lon: doublePrecision(),
  },
  (table) => [index().on(table.state, table.city), index().on(table.master_jurisdiction_id)],
);

const ROWS = `assignment a
  join bronze_record b on b.id = a.record_id
  join source s on s.id = b.source_id
  where ${isServed('a', 'jurisdiction')}`;

const rowColumns = () => ({
  master_jurisdiction_id: code().notNull(),
  source: text().notNull(),
  source_pk: code().notNull(),
  record_id: integer().notNull(),
});
const ROW_COLUMNS = 'a.entity_id as master_jurisdiction_id, s.name as source, b.source_pk, a.record_id';

/** Each source row with its master. Name, type and state are the row's own. */
export const mdmJurisdictionCrosswalk = pgView('mdm_jurisdiction_crosswalk', {
  ...rowColumns(),
  name: text(),
  type: text(),
  state: text(),
  /** The row is a person's, organization's, bill's or meeting's, and only names the jurisdiction. */
  is_reference: boolean().notNull(),
  match_method: text().notNull(),
  match_confidence: real(),
}).as(
  sql.raw(`select ${ROW_COLUMNS}, coalesce(a.facts ->> 'typed_name', a.facts ->> 'reference') as name, a.facts ->> 'type' as type,
      a.facts ->> 'state' as state, a.facts ->> 'reference' is not null as is_reference, a.match_method,
      case when a.match_method <> 'unmatched' then a.match_probability end as match_confidence
    from ${ROWS}`),
);

/** The domain registry: each source row's website, with its domain. */
export const mdmJurisdictionDomain = pgView('mdm_jurisdiction_domain', {
  ...rowColumns(),
  domain: text().notNull(),
  website: text().notNull(),
  /** The website is a page on a platform, or on somebody else's domain. */
  is_hosted: boolean().notNull(),
}).as(
  sql.raw(`select ${ROW_COLUMNS}, a.facts ->> 'domain' as domain, a.facts ->> 'website' as website,
      a.facts ->> 'is_hosted' is not null as is_hosted
    from ${ROWS} and a.facts ->> 'domain' is not null`),
);

/** `basis` is `named` where a row names the jurisdiction, and `address` where its address lies in that place. */
function jurisdictionBridge<Name extends 'person' | 'organization'>(kind: Name, name: string) {
  const id = { [`master_${kind}_id`]: code().notNull() } as Record<`master_${Name}_id`, ReturnType<typeof code>>;
  return pgView(name, { ...id, master_jurisdiction_id: code().notNull(), basis: text().notNull() }).as(
    sql.raw(`select distinct e.entity_id as master_${kind}_id, j.entity_id as master_jurisdiction_id, 'named' as basis
      from assignment e
      join assignment j on j.record_id = e.record_id
      where ${isServed('e', kind)} and ${isServed('j', 'jurisdiction')}
      union all
      select distinct e.entity_id, j.master_jurisdiction_id, 'address'
      from assignment e
      join assignment a on a.record_id = e.record_id
      join mdm_address address on address.master_address_id = a.entity_id
      join mdm_jurisdiction j on j.geoid = address.place_geoid and j.nces_id is null
      where ${isServed('e', kind)} and ${isServed('a', 'address')}`),
  );
}

export const mdmBridgePersonJurisdiction = jurisdictionBridge('person', 'mdm_bridge_person_jurisdiction');
export const mdmBridgeOrgJurisdiction = jurisdictionBridge('organization', 'mdm_bridge_org_jurisdiction');
