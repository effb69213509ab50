import { z } from 'zod';
import { RUN_STATUSES } from '../../db/schema/runs.js';
import { approveRun, cancelRun, getRun, listRuns, requestRun, type Run } from '../../jobs/runs.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import { runReportSchema } from '../../pipeline/report.js';
import type { Routes } from '../api.js';
import { cursorParameter, limitParameter, listOf, pageOf, problems, serialId, timestamp } from '../schemas.js';

const example = {
  id: 7,
  status: 'running',
  full: false,
  dry_run: false,
  kind: null,
  requested_by: 'admin',
  approved_by: null,
  stage: 'resolve',
  progress: 0.4,
  reason: null,
  created_at: '2026-03-02T15:04:05.000Z',
  started_at: '2026-03-02T15:04:05.120Z',
  finished_at: null,
};

const summarySchema = z
  .object({
    id: z.int(),
    status: z.enum(RUN_STATUSES),
    full: z.boolean(),
    dry_run: z.boolean(),
    kind: z.string().nullable(),
    requested_by: z.string(),
    approved_by: z.string().nullable(),
    stage: z.string().nullable(),
    progress: z.number().describe('From 0 to 1.'),
    reason: z.string().nullable().describe('Why it failed, is held or was cancelled.'),
    created_at: timestamp,
    started_at: timestamp.nullable(),
    finished_at: timestamp.nullable(),
  })
  .meta({ id: 'RunSummary', example });

const runSchema = summarySchema
  .extend({ report: runReportSchema.nullable() })
  .meta({ id: 'Run', example: { ...example, report: null } });

const optionsSchema = z
  .strictObject({
    full: z.boolean().default(false).describe('Resolve every record and train again, not only what changed.'),
    dry_run: z.boolean().default(false).describe('Report what would change, and publish nothing.'),
    kind: z.enum(KIND_NAMES).optional().describe('Resolve only this kind.'),
  })
  .meta({ example: { full: true } });

const tags = ['Runs'];
const params = z.object({ id: serialId });
const shown = (run: Run) => run as z.infer<typeof runSchema>;

export const runRoutes: Routes = (api, { pool }) => {
  api.post(
    '/v1/admin/runs',
    {
      preValidation: async (request) => void (request.body ??= optionsSchema.parse({})),
      schema: {
        operationId: 'startRun',
        summary: 'Queue a run',
        description: 'Runs take turns. Asking for what an unfinished run already covers gives that run, not a second.',
        tags,
        body: optionsSchema,
        response: { 202: runSchema },
      },
    },
    async ({ body, caller }, reply) => {
      const { run } = await requestRun(pool, body, caller.name);
      return reply.code(202).header('location', `/v1/admin/runs/${run.id}`).send(shown(run));
    },
  );

  api.get(
    '/v1/admin/runs',
    {
      schema: {
        operationId: 'listRuns',
        summary: 'List runs, newest first',
        tags,
        querystring: z.object({
          status: z.enum(RUN_STATUSES).optional(),
          limit: limitParameter(),
          cursor: cursorParameter(z.int32()),
        }),
        response: { 200: listOf(summarySchema) },
      },
    },
    async ({ query: { status, limit, cursor } }) =>
      pageOf(await listRuns(pool, { status, limit: limit + 1, before: cursor }), limit, ({ id }) => id),
  );

  api.get(
    '/v1/admin/runs/:id',
    {
      schema: {
        operationId: 'getRun',
        summary: "Get a run's status, progress and report",
        tags,
        params,
        response: { 200: runSchema, ...problems(404) },
      },
    },
    async ({ params }) => shown(await getRun(pool, params.id)),
  );

  api.post(
    '/v1/admin/runs/:id/cancel',
    {
      schema: {
        operationId: 'cancelRun',
        summary: 'Cancel a queued, running or held run',
        tags,
        params,
        response: { 200: runSchema, ...problems(404, 409) },
      },
    },
    async ({ params, caller }) => shown(await cancelRun(pool, params.id, caller.name)),
  );

  api.post(
    '/v1/admin/runs/:id/approve',
    {
      schema: {
        operationId: 'approveRun',
        summary: 'Approve a held run, which queues it again',
        tags,
        params,
        response: { 202: runSchema, ...problems(404, 409) },
      },
    },
    async ({ params, caller }, reply) => reply.code(202).send(shown(await approveRun(pool, params.id, caller.name))),
  );
};
