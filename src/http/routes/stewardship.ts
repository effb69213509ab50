import { z } from 'zod';
import { ACTIONS } from '../../db/schema/stewardship.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import { pinRequestSchema } from '../../pipeline/steward-pins.js';
import { decide, mark, merge, pin, split, undo, unsuppress } from '../../pipeline/steward.js';
import { decisionSchema, readDecision, readLog } from '../../stewardship/log.js';
import { recordReferenceSchema } from '../../stewardship/members.js';
import type { Api, Caller, Routes, Services } from '../api.js';
import { cursorParameter, limitParameter, listOf, pageOf, problems, serialId } from '../schemas.js';

const MOST_RECORDS = 100;
const tags = ['Stewardship'];
const pair = [
  { source: 'voters', source_pk: 'AA1042' },
  { source: 'donors', source_pk: '77' },
];

const decision = decisionSchema.meta({
  id: 'Decision',
  example: {
    id: 31,
    kind: 'person',
    action: 'same',
    entity_ids: ['K7M2PX'],
    records: pair.map((record, side) => ({
      ...record,
      part: 0,
      side,
      former_id: ['K7M2PX', 'W4N7QD'][side],
      lost: false,
    })),
    field: null,
    values: null,
    note: 'Confirmed by phone',
    decided_by: 'admin',
    decided_at: '2026-03-02T14:05:00.000Z',
    undone_by: null,
    undone_at: null,
  },
});
const decided = { 201: decision, ...problems(404, 409) };
const noted = z.object({ note: z.string().max(2000).optional().describe('Why, for the log.') });
const anyId = z.string().max(100);
const entity = z.object({ id: anyId.describe('The id of an entity of any kind.') });

const stewardOf = (caller: Caller, body?: { note?: string } | null) => ({ actor: caller.name, note: body?.note });

export const stewardshipRoutes: Routes = (api, services) => {
  addDecisionRoutes(api, services);
  addEntityRoutes(api, services);
};

function addDecisionRoutes(api: Api, { pool }: Services): void {
  api.post(
    '/v1/admin/decisions',
    {
      schema: {
        operationId: 'createDecision',
        summary: 'Say that records are the same entity, or different ones',
        description: 'It takes effect at once and binds later runs. One that contradicts another is refused with 409.',
        tags,
        body: noted
          .extend({
            kind: z.enum(KIND_NAMES),
            verdict: z.enum(['same', 'different']),
            records: z.array(recordReferenceSchema).min(2).max(MOST_RECORDS),
          })
          .meta({ example: { kind: 'person', verdict: 'same', records: pair } }),
        response: decided,
      },
    },
    async ({ body, caller }, reply) => reply.code(201).send(await decide(pool, stewardOf(caller, body), body)),
  );

  api.get(
    '/v1/admin/decisions',
    {
      schema: {
        operationId: 'listDecisions',
        summary: "Read the stewards' log, latest first",
        tags,
        querystring: z.object({
          kind: z.enum(KIND_NAMES).optional(),
          action: z.enum(ACTIONS).optional(),
          entity_id: anyId.optional().describe('Only decisions on records that this entity has or had.'),
          standing: z.stringbool().optional().describe('When true, leaves out those that were undone.'),
          cursor: cursorParameter(serialId),
          limit: limitParameter(),
        }),
        response: { 200: listOf(decision) },
      },
    },
    async ({ query: { cursor, entity_id, limit, ...filters } }) =>
      pageOf(
        await readLog(pool, { ...filters, entityId: entity_id, before: cursor, limit: limit + 1 }),
        limit,
        (last) => last.id,
      ),
  );

  const params = z.object({ id: serialId });
  api.get(
    '/v1/admin/decisions/:id',
    {
      schema: {
        operationId: 'getDecision',
        summary: 'Read one decision',
        tags,
        params,
        response: { 200: decision, ...problems(404) },
      },
    },
    (request) => readDecision(pool, request.params.id),
  );

  api.post(
    '/v1/admin/decisions/:id/undo',
    {
      schema: {
        operationId: 'undoDecision',
        summary: 'Undo a decision of any sort, restoring the entities and ids that it changed',
        tags,
        params,
        response: { 200: decision, ...problems(404, 409) },
      },
    },
    (request) => undo(pool, request.caller.name, request.params.id),
  );
}

function addEntityRoutes(api: Api, { pool }: Services): void {
  const describe = (action: string, summary: string) => ({
    operationId: `${action}Entity`,
    summary,
    tags,
    params: entity,
  });

  api.post(
    '/v1/admin/entities/:id/merge',
    {
      schema: {
        ...describe('merge', 'Merge other entities with this one; the oldest id lives'),
        body: noted.extend({ ids: z.array(anyId).min(1).max(MOST_RECORDS) }).meta({ example: { ids: ['W4N7QD'] } }),
        response: decided,
      },
    },
    async ({ params, body, caller }, reply) =>
      reply.code(201).send(await merge(pool, stewardOf(caller, body), [params.id, ...body.ids])),
  );

  api.post(
    '/v1/admin/entities/:id/split',
    {
      schema: {
        ...describe('split', 'Take records out of an entity, into one of their own; the larger part keeps the id'),
        body: noted
          .extend({ records: z.array(recordReferenceSchema).min(1).max(MOST_RECORDS) })
          .meta({ example: { records: [pair[1]] } }),
        response: decided,
      },
    },
    async ({ params, body, caller }, reply) =>
      reply.code(201).send(await split(pool, stewardOf(caller, body), params.id, body.records)),
  );

  api.post(
    '/v1/admin/entities/:id/pin',
    {
      schema: {
        ...describe('pin', 'Fix the value of a golden field'),
        body: noted.extend(pinRequestSchema.shape).meta({ example: { field: 'phone', value: '919-555-0142' } }),
        response: decided,
      },
    },
    async ({ params, body, caller }, reply) =>
      reply.code(201).send(await pin(pool, stewardOf(caller, body), params.id, body)),
  );

  for (const [action, summary] of [
    ['verify', 'Mark an entity as verified, so that a new snapshot keeps its rows'],
    ['suppress', 'Withhold an entity from read keys, exports and the marts'],
  ] as const) {
    api.post(
      `/v1/admin/entities/:id/${action}`,
      {
        schema: {
          ...describe(action, summary),
          body: noted.nullish().meta({ example: { note: 'Asked by letter' } }),
          response: decided,
        },
      },
      async ({ params, body, caller }, reply) =>
        reply.code(201).send(await mark(pool, stewardOf(caller, body), params.id, action)),
    );
  }

  api.post(
    '/v1/admin/entities/:id/unsuppress',
    {
      schema: {
        ...describe('unsuppress', "Undo stewards' suppressions of an entity"),
        response: { 200: listOf(decision), ...problems(404, 409) },
      },
    },
    async ({ params, caller }) => ({ data: await unsuppress(pool, caller.name, params.id), next_cursor: null }),
  );
}
