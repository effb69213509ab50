import { sql } from 'drizzle-orm';
import { integer, pgView, real, smallint, text } from 'drizzle-orm/pg-core';
import type { KindName } from '../../kinds/fields.js';
import { code, moment } from '../columns.js';

/** Each served source record with its entity. */
function sourceLink<Name extends KindName>(kind: Name) {
  const id = { [`master_${kind}_id`]: code().notNull() } as Record<`master_${Name}_id`, ReturnType<typeof code>>;
  return pgView(`mdm_${kind}_source_link`, {
    ...id,
    source: text().notNull(),
    source_pk: code().notNull(),
    match_method: text().notNull(),
    match_probability: real().notNull(),
    record_id: integer().notNull(),
    part: smallint().notNull(),
    run_id: integer(),
    linked_at: moment().notNull(),
  }).as(
    sql.raw(`select a.entity_id as master_${kind}_id, s.name as source, b.source_pk, a.match_method, a.match_probability,
        a.record_id, a.part, v.run_id, v.published_at as linked_at
      from assignment a
      join bronze_record b on b.id = a.record_id
      join source s on s.id = b.source_id
      left join version v on v.id = a.from_version
      where a.kind = '${kind}' and a.to_version is null and a.served`),
  );
}

export const mdmPersonSourceLink = sourceLink('person');
export const mdmOrganizationSourceLink = sourceLink('organization');
export const mdmJurisdictionSourceLink = sourceLink('jurisdiction');
export const mdmBillSourceLink = sourceLink('bill');
export const mdmAddressSourceLink = sourceLink('address');
export const mdmMeetingSourceLink = sourceLink('meeting');
