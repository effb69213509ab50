import { sql } from 'drizzle-orm';
import { date, index, integer, numeric, pgTable, pgView, real, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';
import { isServed } from '../served.js';

export const mdmMeeting = pgTable(
  'mdm_meeting',
  {
    master_meeting_id: code().primaryKey(),
    name: text().notNull(),
    name_norm: text().notNull(),
    event_id: text(),
    event_title: text(),
    event_date: date(),
    jurisdiction: text(),
    state: text(),
    ...entityColumns(),
  },
  (table) => [
    index().using('hash', table.event_id),
    index('mdm_meeting_name_trigrams').using('gin', table.name_norm.op('gin_trgm_ops')),
  ],
);

/** What a link between a meeting and an entity of each kind says. */
export const LINK_ATTRIBUTES = {
  person: ['appeared_as', 'title'],
  organization: ['role', 'financial_interest'],
  bill: ['relevance', 'action', 'vote_result'],
  jurisdiction: [],
} as const;
export type LinkedKind = keyof typeof LINK_ATTRIBUTES;

const CONFIDENCE = `(m.facts ->> 'confidence')::real`;
const WITH_SOURCE = 'join bronze_record b on b.id = m.record_id join source s on s.id = b.source_id';
const IS_SHOWN = isServed('m', 'meeting');

/** One link for each entity and meeting. Each attribute comes from the most trusted, then the latest, row that has it. */
function meetingLink(kind: LinkedKind) {
  const attributes: readonly string[] = LINK_ATTRIBUTES[kind];
  const survivors = attributes.map(
    (name) => `(array_agg(m.facts ->> '${name}' order by ${CONFIDENCE} desc, m.record_id desc)
        filter (where m.facts ->> '${name}' is not null))[1] as ${name},`,
  );
  return pgView(`mdm_meeting_${kind}_link`, {
    master_meeting_id: code().notNull(),
    [`master_${kind}_id`]: code().notNull(),
    ...Object.fromEntries(attributes.map((name) => [name, text()])),
    sources: text().array().notNull(),
    confidence: real().notNull(),
    record_count: integer().notNull(),
  }).as(
    sql.raw(`select m.entity_id as master_meeting_id, e.entity_id as master_${kind}_id, ${survivors.join('\n      ')}
        array_agg(distinct s.name) as sources, max(${CONFIDENCE}) as confidence,
        count(distinct m.record_id)::integer as record_count
      from assignment m
      join assignment e on e.record_id = m.record_id
      ${WITH_SOURCE}
      where ${IS_SHOWN} and ${isServed('e', kind)}
      group by 1, 2`),
  );
}

export const mdmMeetingPersonLink = meetingLink('person');
export const mdmMeetingOrganizationLink = meetingLink('organization');
export const mdmMeetingBillLink = meetingLink('bill');
export const mdmMeetingJurisdictionLink = meetingLink('jurisdiction');

const idsOf = (kind: LinkedKind) =>
  `array(select e.entity_id from assignment e where e.record_id = m.record_id and ${isServed('e', kind)} order by e.part)`;

/** Decisions and financial items. A row that records a decision and an amount is one of each. */
export const mdmMeetingItem = pgView('mdm_meeting_item', {
  master_meeting_id: code().notNull(),
  item_type: text().notNull(),
  description: text(),
  decision: text(),
  action: text(),
  vote_result: text(),
  amount: numeric(),
  amount_text: text(),
  person_ids: code().array().notNull(),
  organization_ids: code().array().notNull(),
  bill_ids: code().array().notNull(),
  source: text().notNull(),
  source_pk: code().notNull(),
  confidence: real().notNull(),
  record_id: integer().notNull(),
}).as(
  sql.raw(`select m.entity_id as master_meeting_id, item.type as item_type, m.facts ->> 'description' as description,
      m.facts ->> 'decision' as decision, m.facts ->> 'action' as action, m.facts ->> 'vote_result' as vote_result,
      (m.facts ->> 'amount')::numeric as amount, m.facts ->> 'amount_text' as amount_text,
      ${idsOf('person')} as person_ids,
      ${idsOf('organization')} as organization_ids,
      ${idsOf('bill')} as bill_ids,
      s.name as source, b.source_pk, ${CONFIDENCE} as confidence, m.record_id
    from assignment m
    ${WITH_SOURCE}
    cross join (values ('decision'), ('financial')) item (type)
    where ${IS_SHOWN} and case item.type
      when 'financial' then m.facts ->> 'amount_text' is not null
      else m.facts ->> 'decision' is not null or (m.facts ->> 'description' is not null and m.facts ->> 'amount_text' is null)
    end`),
);
