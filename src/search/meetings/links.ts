import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import type { Queryable } from '../../db/pool.js';
import { LINK_ATTRIBUTES, type LinkedKind } from '../../db/schema/meeting.js';
import { TRUST_TIERS, tierOf } from '../../golden/trust.js';
import { martShape } from '../entities/columns.js';
import { atLeast, entitySummarySchema, EXAMPLE_ENTITY, summaryOf, type Page } from '../entities/summary.js';

export const LINKED_KINDS = Object.keys(LINK_ATTRIBUTES) as [LinkedKind, ...LinkedKind[]];
const ATTRIBUTES: string[] = Object.values(LINK_ATTRIBUTES).flat();

export const claimTrustShape = {
  confidence: z.number().describe('The trust of the best row that says so, which can be below that of the entity.'),
  trust_tier: z.enum(TRUST_TIERS),
};

export const withTier = <T extends { confidence: number }>(claim: T) => ({
  ...claim,
  trust_tier: tierOf(claim.confidence),
});

const linkShape = {
  ...Object.fromEntries(ATTRIBUTES.map((name) => [name, z.string().nullish()])),
  sources: z.array(z.string()),
  record_count: z.int(),
  ...claimTrustShape,
};
const linkColumns = (kind: LinkedKind) => `to_jsonb(link) - 'master_meeting_id' - '${MARTS[kind].idColumn}'`;

const MEETING_COLUMNS = ['name', 'event_id', 'event_date', 'jurisdiction', 'state'];
const EXAMPLE_LINK = {
  appeared_as: 'speaker',
  title: 'Council member',
  sources: ['minutes'],
  record_count: 2,
  confidence: 0.6,
  trust_tier: 'ai_extracted',
};

export const attendanceSchema = z
  .object({ meeting_id: z.string(), ...martShape('meeting', MEETING_COLUMNS), ...linkShape })
  .meta({
    id: 'EntityMeeting',
    example: {
      meeting_id: 'M7KQ2XD',
      name: 'Regular meeting',
      event_id: 'e-41',
      event_date: '2025-03-04',
      jurisdiction: 'City of Tarnwick',
      state: 'OH',
      ...EXAMPLE_LINK,
    },
  });

export const meetingPosition = z.tuple([z.string().max(10), z.string().max(40)]);

/** SQL for the meetings of the entity whose id is this expression, latest first. */
const meetingsQuery = (kind: LinkedKind, id: string, condition: string) => `
  select master_meeting_id as meeting_id, ${MEETING_COLUMNS.map((name) => `meeting.${name}`).join()}, ${linkColumns(kind)} as link
  from mdm_meeting_${kind}_link link join mdm_meeting meeting using (master_meeting_id)
  where link.${MARTS[kind].idColumn} = ${id} and ${condition}
  order by coalesce(event_date::text, '') collate "C" desc, master_meeting_id desc`;

type Link = { confidence: number };

export async function listMeetings(db: Queryable, kind: LinkedKind, id: string, page: Page<[string, string]>) {
  const isNext = `($4::text is null or (coalesce(event_date::text, '') collate "C", master_meeting_id) < ($4, $5))`;
  const { rows } = await db.query<{ row: { meeting_id: string; event_date: string | null; link: Link } }>(
    `select to_json(row) as row from (${meetingsQuery(kind, '$1', `${atLeast('link.confidence', '$2')} and ${isNext}`)} limit $3) row`,
    [id, page.min_trust, page.limit + 1, ...(page.cursor ?? [null, null])],
  );
  return rows.map(({ row: { link, ...meeting } }) => ({ ...meeting, ...withTier(link) }));
}

export const participantSchema = z
  .object({ entity: entitySummarySchema, ...linkShape })
  .meta({ id: 'MeetingEntity', example: { entity: EXAMPLE_ENTITY, ...EXAMPLE_LINK } });

export async function listParticipants(db: Queryable, id: string, kinds: LinkedKind[], page: Page<string>) {
  const branches = kinds.map(
    (kind) => `
      select link.${MARTS[kind].idColumn} as id, ${summaryOf(kind, `link.${MARTS[kind].idColumn}`)} as entity, ${linkColumns(kind)} as link
      from mdm_meeting_${kind}_link link where master_meeting_id = $1 and ${atLeast('link.confidence', '$2')}`,
  );
  const { rows } = await db.query<{ entity: { id: string }; link: Link }>(
    `select entity, link from (${branches.join(' union all ')}) participant where id > $4 order by id limit $3`,
    [id, page.min_trust, page.limit + 1, page.cursor ?? ''],
  );
  return rows.map(({ entity, link }) => ({ entity, ...withTier(link) }));
}
