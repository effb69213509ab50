import { z } from 'zod';
import { NAMED_KINDS, type NamedKind } from '../../pipeline/publish/names/words.js';
import { countsSchema, servedCounter } from '../../search/counts.js';
import { filterSchema, MAX_QUERY_LENGTH } from '../../search/names/filters.js';
import { hitSchema } from '../../search/names/hits.js';
import { nameSearchOf, positionSchema } from '../../search/names/name-search.js';
import type { Routes } from '../api.js';
import { sendJson } from '../entities/by-id.js';
import { exampleOf } from '../entities/examples.js';
import { namingOf } from '../entities/naming.js';
import { cursorParameter, encodeCursor, limitParameter, listOf } from '../schemas.js';

const searchParameters = z.object({
  q: z.string().trim().min(1).max(MAX_QUERY_LENGTH).describe('A name, or the start of one, in any word order.'),
  ...filterSchema.shape,
  limit: limitParameter(10),
});

function namedHitSchema(kind: NamedKind) {
  const schema = hitSchema(kind);
  return schema.meta({ id: `${namingOf(kind).One}Hit`, example: exampleOf(kind, schema) });
}

const HIT_SCHEMAS = NAMED_KINDS.map(namedHitSchema);

export const nameSearchRoutes: Routes = (api, { pool }) => {
  const names = nameSearchOf(pool);
  const countServed = servedCounter(pool);
  const config = { access: 'public' } as const;
  // If this fails, the first search loads what it needs.
  api.addHook('onListen', () => names.warm().catch(() => undefined));

  NAMED_KINDS.forEach((kind, at) => {
    const { plural, Many, tags } = namingOf(kind);
    const schema = {
      operationId: `search${Many}`,
      summary: `Search ${plural} by any of their names`,
      tags,
      querystring: searchParameters.extend({ cursor: cursorParameter(positionSchema) }),
      response: { 200: listOf(HIT_SCHEMAS[at]) },
    };
    api.get(`/v1/${plural}/search`, { config, schema }, async (request, reply) => {
      const { hits, next } = await names.search(kind, request.query);
      return sendJson(reply, { data: hits, next_cursor: next ? encodeCursor(next) : null });
    });
  });

  const schema = {
    operationId: 'searchNames',
    summary: 'Search every kind that has names',
    description: 'The best hits of all kinds, by score. To page, or to find an address, use the search of one kind.',
    tags: ['Search'],
    querystring: searchParameters,
    response: { 200: listOf(z.union(HIT_SCHEMAS)) },
  };
  api.get('/v1/search', { config, schema }, async (request, reply) =>
    sendJson(reply, { data: await names.searchAll(request.query), next_cursor: null }),
  );

  api.get(
    '/v1/counts',
    {
      config,
      schema: {
        operationId: 'getCounts',
        summary: 'Count what is served',
        tags: ['Search'],
        response: { 200: countsSchema },
      },
    },
    countServed,
  );
};
