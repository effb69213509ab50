import { z } from 'zod';
import type { Queryable } from '../../db/pool.js';
import type { LinkedKind } from '../../db/schema/meeting.js';
import { isServed } from '../../db/served.js';
import { atLeast, entitySummarySchema, EXAMPLE_ENTITY, summaryOf, type Page } from '../entities/summary.js';
import { claimTrustShape, withTier } from './links.js';

export const itemType = z.enum(['decision', 'financial']);
export const itemPosition = z.tuple([z.int32(), itemType]);
const text = z.string().nullable();

export const meetingItemSchema = z
  .object({
    meeting_id: z.string(),
    item_type: itemType,
    description: text,
    decision: text,
    action: text,
    vote_result: text,
    amount: z.number().nullable().describe('In dollars; null where `amount_text` is not one amount.'),
    amount_text: text,
    entities: z.array(entitySummarySchema).describe('The people, organizations and bills that its row names.'),
    source: z.string(),
    source_pk: z.string(),
    record_id: z.int(),
    ...claimTrustShape,
  })
  .meta({
    id: 'MeetingItem',
    example: {
      ...{ meeting_id: 'M7KQ2XD', item_type: 'financial', description: 'Paving contract', decision: 'Approved' },
      ...{ action: null, vote_result: '5-2', amount: 120000, amount_text: '$120,000', entities: [EXAMPLE_ENTITY] },
      ...{ source: 'minutes', source_pk: '17', record_id: 17, confidence: 0.6, trust_tier: 'ai_extracted' },
    },
  });
type Item = Omit<z.infer<typeof meetingItemSchema>, 'trust_tier'>;

const ENTITIES = (['person', 'organization', 'bill'] as const)
  .map((kind) => `array(select ${summaryOf(kind, 'named.id')} from unnest(${kind}_ids) named (id))`)
  .join(' || ');

/** The decisions and financial items of a meeting, or those that point to an entity, in the order of their rows. */
export async function listItems(
  db: Queryable,
  kind: LinkedKind | 'meeting',
  id: string,
  page: Page<z.infer<typeof itemPosition>> & { type?: z.infer<typeof itemType> },
) {
  const { rows } = await db.query<Item>(
    `select master_meeting_id as meeting_id, item_type, description, decision, action, vote_result, amount::float8,
       amount_text, to_json(${ENTITIES}) as entities, source, source_pk, record_id, confidence
     from mdm_meeting_item
     where record_id in (select record_id from assignment own where own.entity_id = $1 and ${isServed('own', kind)})
       and ${atLeast('confidence', '$2')} and item_type = coalesce($4, item_type) and (record_id, item_type) > ($5, $6)
     order by record_id, item_type limit $3`,
    [id, page.min_trust, page.limit + 1, page.type, ...(page.cursor ?? [0, ''])],
  );
  return rows.map(withTier);
}
