import { z } from 'zod';
import { KINDS } from '../../kinds/registry.js';
import { explainRecords, pairExplanationSchema } from '../../pipeline/explain.js';
import { recordReferenceSchema } from '../../stewardship/members.js';
import type { Routes } from '../api.js';
import { problems } from '../schemas.js';

const { source } = recordReferenceSchema.shape;
const key = z.string().min(1).max(2000);
const part = z.coerce.number().int().min(0).max(255).optional().describe('Which of the entities that the row names.');
const recordId = z.coerce
  .number()
  .pipe(z.int32().min(1))
  .optional()
  .describe('Only where several entities share the key.');

const pairQuery = z.object({
  left_source: source,
  left_source_pk: key,
  left_part: part,
  left_record_id: recordId,
  right_source: source,
  right_source_pk: key,
  right_part: part,
  right_record_id: recordId,
});

const referenceOf = (query: z.infer<typeof pairQuery>, side: 'left' | 'right') => ({
  source: query[`${side}_source`],
  source_pk: query[`${side}_source_pk`],
  part: query[`${side}_part`],
  record_id: query[`${side}_record_id`],
});

const explanation = pairExplanationSchema.meta({
  id: 'Explanation',
  example: {
    left: { source: 'voters', source_pk: '17', part: 0, id: '7KQ2MX' },
    right: { source: 'donors', source_pk: '904', part: 0, id: '7KQ2MX' },
    joined: true,
    reason: 'direct',
    summary: 'Their own evidence joins them.',
    match_type: 'name_and_city',
    prior: -17.1,
    fields: [
      { field: 'given_name', level: 'nickname', weight: 5.2, left: 'Robert', right: 'Bob' },
      { field: 'family_name', level: 'exact', weight: 16.4, left: 'Quillfeather', right: 'Quillfeather' },
      { field: 'place', level: 'zip', weight: 10.3, left: '640 FENNICK AVE PORTLAND ME 04101', right: 'ME 04101' },
      { field: 'lookalikes', level: 'relatives_or_namesakes', weight: -8.9, left: '', right: '' },
    ],
    weight: 5.9,
    probability: 0.984,
    threshold: 0.85,
    stopped_by: null,
    through: [],
  },
});

export const explainRoutes: Routes = (api, { pool }) => {
  for (const kind of [KINDS.person, KINDS.organization, KINDS.jurisdiction, KINDS.bill]) {
    const plural = kind.plural[0].toUpperCase() + kind.plural.slice(1);
    api.get(
      `/v1/${kind.plural}/explain`,
      {
        schema: {
          operationId: `explain${plural}`,
          summary: `Say why two records of ${kind.plural} were or were not joined`,
          tags: [plural],
          querystring: pairQuery,
          response: { 200: explanation, ...problems(404, 409) },
        },
      },
      ({ query }) => explainRecords(pool, kind, referenceOf(query, 'left'), referenceOf(query, 'right')),
    );
  }
};
