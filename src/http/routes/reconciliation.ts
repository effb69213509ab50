import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { UserError } from '../../normalize/errors.js';
import { MAX_QUERY_LENGTH } from '../../search/names/filters.js';
import { nameSearchOf } from '../../search/names/name-search.js';
import {
  extend,
  extendedSchema,
  extensibleColumns,
  extensionSchema,
  readGolden,
} from '../../search/reconciliation/extend.js';
import { describeHit, queriesSchema, reconcile, resultsSchema } from '../../search/reconciliation/reconcile.js';
import { ALL_PROPERTIES, named, namedSchema, RECONCILED_KINDS } from '../../search/reconciliation/vocabulary.js';
import type { Api, Routes, Services } from '../api.js';
import { idParameter } from '../entities/by-id.js';
import { manifestOf, manifestSchema, SERVICE_PATH } from '../reconciliation/manifest.js';
import { PREVIEW_POLICY, previewPage } from '../reconciliation/preview.js';
import { problems } from '../schemas.js';
import { holdsUnstorableText } from '../text.js';

const SUGGESTIONS = 10;
const config = { access: 'public', keyInQuery: true } as const;
const tags = ['Reconciliation'];
const keyParameter = z.object({
  key: z.string().optional().describe('An API key, for clients that cannot send a header.'),
});

/** A parameter that holds JSON. */
const jsonText = <T>(schema: z.ZodType<T>, description: string) =>
  z
    .string()
    .transform((text, context): unknown => {
      try {
        const value: unknown = JSON.parse(text);
        if (!holdsUnstorableText(value)) return value;
      } catch {
        // Refused below.
      }
      context.addIssue({ code: 'custom', message: 'not JSON, or holds a NUL byte or broken Unicode' });
      return z.NEVER;
    })
    .pipe(schema)
    .optional()
    .describe(description);

const callSchema = z.object({
  queries: jsonText(queriesSchema, 'A batch of queries, as JSON.'),
  extend: jsonText(extensionSchema, 'A data extension query, as JSON.'),
});

const answerSchema = z.union([manifestSchema, extendedSchema, resultsSchema]).meta({
  id: 'ReconciliationAnswer',
  example: {
    q0: { result: [{ id: 'K7M2QX', name: 'Odell Quillfeather', type: [named('person')], score: 100, match: true }] },
  },
});

const suggestionsSchema = z
  .object({
    result: z.array(
      namedSchema.extend({ description: z.string().optional(), notable: z.array(namedSchema).optional() }),
    ),
  })
  .meta({ id: 'ReconciliationSuggestions', example: { result: [named('birth_date')] } });

const proposalSchema = z
  .object({ type: z.string().optional(), properties: z.array(namedSchema) })
  .meta({ id: 'ReconciliationProposal', example: { type: 'person', properties: [named('city')] } });

const isAnonymous = (request: FastifyRequest): boolean => request.caller.role === 'anonymous';
const kindsAmong = (type: string | undefined) => {
  const kinds = RECONCILED_KINDS.filter((kind) => kind === type);
  return kinds.length > 0 ? kinds : RECONCILED_KINDS;
};

export const reconciliationRoutes: Routes = (api, services) => {
  api.addContentTypeParser<string>('application/x-www-form-urlencoded', { parseAs: 'string' }, (_request, body, done) =>
    done(null, Object.fromEntries(new URLSearchParams(body))),
  );
  // OpenRefine calls from a page of its own origin. A key is never sent implicitly, so a keyed answer is safe to open
  // to any origin; a keyless one keeps to NAMESAKE_CORS_ORIGINS.
  api.addHook('onSend', async (request, reply) => {
    if (!isAnonymous(request) || reply.statusCode === 401) reply.header('access-control-allow-origin', '*');
  });
  serviceRoutes(api, services);
  suggestRoutes(api, services);
  entityRoutes(api, services);
};

function serviceRoutes(api: Api, { pool }: Services): void {
  function answer(request: FastifyRequest, key: string | undefined, call: z.infer<typeof callSchema>) {
    if (call.queries) return reconcile(pool, call.queries, isAnonymous(request));
    if (call.extend) return extend(pool, call.extend, isAnonymous(request));
    return manifestOf(`${request.protocol}://${request.host}`, key);
  }
  const response = { 200: answerSchema };
  const description =
    'The W3C Reconciliation API 0.2. With neither `queries` nor `extend`, the answer is the manifest.';
  api.get(
    SERVICE_PATH,
    {
      config,
      schema: {
        operationId: 'getReconciliation',
        summary: 'Get the manifest, or reconcile',
        description,
        tags,
        querystring: keyParameter.extend(callSchema.shape),
        response,
      },
    },
    async (request) => answer(request, request.query.key, request.query),
  );
  api.post(
    SERVICE_PATH,
    {
      config,
      schema: {
        operationId: 'reconcile',
        summary: 'Reconcile a batch of names, or fetch columns for ids',
        description,
        tags,
        consumes: ['application/x-www-form-urlencoded'],
        querystring: keyParameter,
        body: callSchema,
        response,
      },
    },
    async (request) => answer(request, request.query.key, request.body),
  );
}

function suggestRoutes(api: Api, { pool }: Services): void {
  const querystring = keyParameter.extend({
    prefix: z.string().max(MAX_QUERY_LENGTH).default(''),
    type: z.string().optional(),
    cursor: z.coerce.number().int().min(0).max(1000).default(0).describe('How many suggestions to skip.'),
  });
  type Suggestions = z.infer<typeof suggestionsSchema>['result'];
  function suggest(
    noun: string,
    find: (query: z.infer<typeof querystring>, anonymous: boolean) => Suggestions | Promise<Suggestions>,
  ) {
    const schema = {
      operationId: `suggest${named(noun).name}`,
      summary: `Complete the name of a reconciliation ${noun}`,
      tags,
      querystring,
      response: { 200: suggestionsSchema },
    };
    api.get(`${SERVICE_PATH}/suggest/${noun}`, { config, schema }, async (request) => {
      const { cursor } = request.query;
      return { result: (await find(request.query, isAnonymous(request))).slice(cursor, cursor + SUGGESTIONS) };
    });
  }
  const completing = (prefix: string, ids: readonly string[]) =>
    [...new Set(ids)].filter((id) => id.includes(prefix.trim().toLowerCase().replaceAll(' ', '_'))).map(named);

  suggest('type', ({ prefix }) => completing(prefix, RECONCILED_KINDS));
  suggest('property', ({ prefix }, anonymous) =>
    completing(prefix, [...ALL_PROPERTIES, ...RECONCILED_KINDS.flatMap((kind) => extensibleColumns(kind, anonymous))]),
  );
  suggest('entity', async ({ prefix, type, cursor }) => {
    const hits = await nameSearchOf(pool).searchAll({ q: prefix, limit: cursor + SUGGESTIONS }, kindsAmong(type));
    return hits.map((hit) => ({
      id: hit.id,
      name: hit.full_name,
      description: describeHit(hit),
      notable: [named(hit.kind)],
    }));
  });
}

function entityRoutes(api: Api, { pool }: Services): void {
  const querystring = keyParameter.extend({
    type: z.string().optional(),
    tail: z.string().optional().describe('Catches a query that a client appends to a URL which already has one.'),
  });
  api.get(
    `${SERVICE_PATH}/properties`,
    {
      config,
      schema: {
        operationId: 'proposeProperties',
        summary: 'List the columns that can be fetched for a type',
        tags,
        querystring,
        response: { 200: proposalSchema },
      },
    },
    async (request) => {
      const type = request.query.type ?? new URLSearchParams(request.query.tail).get('type') ?? undefined;
      const columns = kindsAmong(type).flatMap((kind) => extensibleColumns(kind, isAnonymous(request)));
      return { type, properties: [...new Set(columns)].map(named) };
    },
  );
  const schema = {
    operationId: 'previewEntity',
    summary: 'Show a small card of an entity',
    tags,
    params: idParameter,
    querystring: keyParameter,
    response: {
      200: { description: 'A page to be framed.', content: { 'text/html': { schema: z.string() } } },
      ...problems(404),
    },
  };
  api.get(`${SERVICE_PATH}/preview/:id`, { config, schema }, async (request, reply) => {
    const { id } = request.params;
    const golden = (await readGolden(pool, [id], isAnonymous(request))).get(id);
    if (!golden) throw new UserError('No person, organization or jurisdiction has that id', 'not_found');
    return reply
      .type('text/html; charset=utf-8')
      .header('content-security-policy', PREVIEW_POLICY)
      .send(previewPage(golden.shown_name, golden));
  });
}
