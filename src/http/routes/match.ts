import { z } from 'zod';
import { LIMITS } from '../../ingest/limits.js';
import { FIELDS } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';
import { matchRecords, matchResultSchema, MAX_MATCH_RECORDS } from '../../pipeline/match.js';
import type { Routes } from '../api.js';
import { listOf } from '../schemas.js';

const cell = z.union([z.string().max(LIMITS.fieldLength), z.number(), z.null()]);

const matchRequest = z
  .object({ records: z.array(z.partialRecord(z.enum(FIELDS), cell)).max(MAX_MATCH_RECORDS) })
  .meta({ id: 'MatchRequest', example: { records: [{ full_name: 'Odell Quillfeather', zip: '04101' }] } });

const matchReply = listOf(matchResultSchema).meta({
  id: 'MatchReply',
  example: {
    data: [
      {
        decision: 'match',
        reason: 'name_and_address',
        candidates: [{ id: '7KQ2MX', name: 'Odell Quillfeather', probability: 0.9993, match_type: 'name_and_address' }],
      },
    ],
    next_cursor: null,
  },
});

export const matchRoutes: Routes = (api, { pool }) => {
  for (const kind of [KINDS.person, KINDS.organization, KINDS.jurisdiction, KINDS.bill, KINDS.address]) {
    const plural = kind.plural[0].toUpperCase() + kind.plural.slice(1);
    api.post(
      `/v1/${kind.plural}/match`,
      {
        schema: {
          operationId: `match${plural}`,
          summary: `Match records against the ${kind.plural} that are served, changing nothing`,
          description: `Gives one result for each record, in order. At most ${MAX_MATCH_RECORDS} records a request.`,
          tags: [plural],
          body: matchRequest,
          response: { 200: matchReply },
        },
      },
      async (request) => ({ data: await matchRecords(pool, kind, request.body.records), next_cursor: null }),
    );
  }
};
