import { Readable } from 'node:stream';
import { z } from 'zod';
import { LIMITS } from '../../ingest/limits.js';
import { FIELDS } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';
import { matchRecords, matchResultSchema, MAX_MATCH_RECORDS } from '../../pipeline/match.js';
import { matchFile } from '../../pipeline/match-file.js';
import type { Api, Routes, Services } from '../api.js';
import { namingOf } from '../entities/naming.js';
import { listOf, problems } from '../schemas.js';
import { acceptFiles, configsOf, file, readingQuery, withUpload } from '../upload.js';

const cell = z.union([z.string().max(LIMITS.fieldLength), z.number(), z.null()]);

// A caller's own `id` is let through and not used, so that rows can be sent as they are.
const matchRequest = z
  .object({ records: z.array(z.partialRecord(z.enum([...FIELDS, 'id']), cell)).max(MAX_MATCH_RECORDS) })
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

export const matchRoutes: Routes = async (api, services) => {
  const { pool } = services;
  await api.register(async (scope: Api) => fileRoute(scope, services));
  for (const kind of [KINDS.person, KINDS.organization, KINDS.jurisdiction, KINDS.bill, KINDS.address]) {
    const { Many, tags } = namingOf(kind.name);
    api.post(
      `/v1/${kind.plural}/match`,
      {
        schema: {
          operationId: `match${Many}`,
          summary: `Match records against the ${kind.plural} that are served, changing nothing`,
          description: `Gives one result for each record, in order. At most ${MAX_MATCH_RECORDS} records a request.`,
          tags,
          body: matchRequest,
          response: { 200: matchReply },
        },
      },
      async (request) => ({ data: await matchRecords(pool, kind, request.body.records), next_cursor: null }),
    );
  }
};

function fileRoute(api: Api, { pool }: Services): void {
  const example =
    'name,zip,resolved_id,match_probability,match_decision,match_reason\nOdell Quillfeather,04101,7KQ2MX,0.99,match,name_and_city\n';
  const schema = {
    operationId: 'matchFile',
    summary: 'Match a list, and get it back as CSV with ids added; nothing is stored',
    tags: ['Persons'],
    ...file,
    querystring: readingQuery,
    response: {
      200: { description: 'The list.', content: { 'text/csv': { schema: z.string().meta({ example }) } } },
      ...problems(413),
    },
  };
  acceptFiles(api);
  api.post('/v1/match', { schema }, (request, reply) => {
    const { config, overrides } = configsOf(request.query);
    return withUpload(request, request.query.filename ?? 'The list', async (input) => {
      const { csv } = await matchFile(pool, input, { ...config, ...overrides });
      // Awaited, so that the upload stays open until the answer has gone.
      await reply.type('text/csv; charset=utf-8').send(Readable.from(csv, { objectMode: false }) as never);
    });
  });
}
