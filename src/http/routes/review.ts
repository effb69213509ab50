import { z } from 'zod';
import { KIND_NAMES } from '../../kinds/fields.js';
import { readReviewQueue, reviewItemSchema, sampleEntities, sampleSchema } from '../../pipeline/steward-review.js';
import { reviewPosition, skipItem } from '../../stewardship/review.js';
import type { Routes } from '../api.js';
import { cursorParameter, limitParameter, listOf, pageOf, problems, serialId } from '../schemas.js';

const tags = ['Stewardship'];
const odell = { name: 'Odell Quillfeather', part: 0, fields: { given_name: 'Odell', family_name: 'Quillfeather' } };
const records = [
  { id: 'K7M2PX', source: 'voters', source_pk: 'AA1042', record_id: 1042, ...odell },
  { id: 'W4N7QD', source: 'donors', source_pk: '77', record_id: 90077, ...odell },
];
const fields = [{ field: 'family_name', level: 'exact', weight: 12.3, left: 'Quillfeather', right: 'Quillfeather' }];
const evidence = { prior: -12, fields, weight: 0.3, match_type: 'name', stopped_by: null };

const reviewItem = reviewItemSchema.meta({
  id: 'ReviewItem',
  example: { id: 5, kind: 'person', probability: 0.55, reason: 'review_band', skips: 0, records, evidence },
});
const sample = sampleSchema.meta({ id: 'Sample', example: { id: 'K7M2PX', record_count: 1, records: [records[0]] } });

export const reviewRoutes: Routes = (api, { pool }) => {
  api.get(
    '/v1/admin/review',
    {
      schema: {
        operationId: 'listReviewItems',
        summary: 'List the doubtful pairs, most useful first, with the evidence',
        description: 'Answer an item by sending its `kind` and `records` to `POST /v1/admin/decisions`.',
        tags,
        querystring: z.object({
          kind: z.enum(KIND_NAMES).optional(),
          cursor: cursorParameter(reviewPosition),
          limit: limitParameter(),
        }),
        response: { 200: listOf(reviewItem) },
      },
    },
    async ({ query: { kind, cursor, limit } }) =>
      pageOf(await readReviewQueue(pool, { kind, after: cursor, limit: limit + 1 }), limit, (last) => last.position),
  );

  api.post(
    '/v1/admin/review/:id/skip',
    {
      schema: {
        operationId: 'skipReviewItem',
        summary: 'Put a pair at the back of the queue',
        tags,
        params: z.object({ id: serialId }),
        response: {
          200: z.object({ id: z.int(), skips: z.int() }).meta({ example: { id: 5, skips: 1 } }),
          ...problems(404),
        },
      },
    },
    (request) => skipItem(pool, request.params.id),
  );

  api.get(
    '/v1/admin/samples',
    {
      schema: {
        operationId: 'sampleEntities',
        summary: 'Draw entities at random with their records, for spot checks',
        tags,
        querystring: z.object({
          kind: z.enum(KIND_NAMES).default('person'),
          min_records: serialId.default(2),
          seed: z.coerce.number().pipe(z.int32()).optional().describe('The same seed draws the same sample.'),
          limit: limitParameter(),
        }),
        response: { 200: listOf(sample) },
      },
    },
    async ({ query }) => ({
      data: await sampleEntities(pool, { ...query, minRecords: query.min_records }),
      next_cursor: null,
    }),
  );
};
