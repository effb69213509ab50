import { sql } from 'drizzle-orm';
import { index, integer, pgTable, pgView, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';
import { addressBridgeQuery } from './address.js';
import { mainAddressColumns } from './person.js';

export const mdmOrganization = pgTable(
  'mdm_organization',
  {
    master_organization_id: code().primaryKey(),
    name: text().notNull(),
    name_norm: text().notNull(),
    /** All its names, spelled out and without legal forms. An employer string is looked up here. */
    name_keys: text().array().notNull(),
    ein: code(),
    type: text(),
    phone: text(),
    website: text(),
    domain: text(),
    wikidata_id: text(),
    ...mainAddressColumns(),
    ...entityColumns(),
  },
  (table) => [
    index().on(table.ein),
    index('mdm_organization_name_keys').using('gin', table.name_keys),
    index('mdm_organization_name_trigrams').using('gin', table.name_norm.op('gin_trgm_ops')),
  ],
);

export const mdmBridgeOrgAddress = pgView('mdm_bridge_org_address', {
  master_organization_id: code().notNull(),
  master_address_id: code().notNull(),
  role: text().notNull(),
  record_count: integer().notNull(),
}).as(addressBridgeQuery('organization'));

/**
 * People's ties to organizations: where one row names both, and where an employer string is the name of exactly one.
 * That name is tested twice, so that an index serves whichever side a query starts from.
 */
export const mdmBridgePersonOrganization = pgView('mdm_bridge_person_organization', {
  master_person_id: code().notNull(),
  master_organization_id: code().notNull(),
  /** `officer`, `employer` or `affiliate`. */
  relationship: text().notNull(),
  title: text(),
  year: integer(),
  record_count: integer().notNull(),
}).as(
  sql.raw(`select master_person_id, master_organization_id, relationship, facts ->> 'title' as title,
      (facts ->> 'year')::integer as year, count(*)::integer as record_count
    from (
      select p.entity_id as master_person_id, o.entity_id as master_organization_id,
        o.facts ->> 'relationship' as relationship, p.facts
      from assignment p
      join assignment o on o.record_id = p.record_id
      where p.kind = 'person' and p.to_version is null and p.served
        and o.kind = 'organization' and o.to_version is null and o.served and o.facts ->> 'relationship' is not null
      union all
      select p.entity_id, o.master_organization_id, 'employer', p.facts
      from mdm_organization o
      cross join unnest(o.name_keys) as name_key
      join assignment p on p.facts ->> 'employer' = name_key and o.name_keys @> array[p.facts ->> 'employer']
      where p.kind = 'person' and p.to_version is null and p.served
        and not exists (
          select from mdm_organization other
          where other.name_keys @> array[name_key] and other.master_organization_id <> o.master_organization_id
        )
    ) tie
    group by 1, 2, 3, 4, 5`),
);
