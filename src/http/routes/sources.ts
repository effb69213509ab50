import { z } from 'zod';
import { describeSource, listLoads, listRejects, listSources } from '../../ingest/catalog.js';
import { PRESET_NAMES, sourceConfigSchema } from '../../ingest/config.js';
import { importTable } from '../../ingest/load/import-table.js';
import { changeConfig, removeSource } from '../../ingest/load/manage.js';
import { listPresets } from '../../ingest/presets.js';
import { FIELDS, KIND_NAMES } from '../../kinds/fields.js';
import type { Api, Routes } from '../api.js';
import { cursorParameter, limitParameter, listOf, pageOf, problems, serialId } from '../schemas.js';
import { recordRoutes } from './source-records.js';
import {
  importBody,
  loadBody,
  rejectBody,
  removedBody,
  sourceBody,
  sourceDetailBody,
  sourceParameters as params,
} from './source-schemas.js';
import { uploadRoutes } from './source-uploads.js';

const tags = ['Sources'];
const paging = { limit: limitParameter(50, 1000), cursor: cursorParameter(serialId) };

const presetBody = z
  .object({
    name: z.enum(PRESET_NAMES),
    kind: z.enum(KIND_NAMES).nullable(),
    trust: z.number(),
    description: z.string(),
  })
  .meta({ id: 'Preset', example: listPresets()[0] });

const configChanges = z
  .strictObject(
    Object.fromEntries(Object.entries(sourceConfigSchema.shape).map(([key, value]) => [key, value.nullable()])),
  )
  .meta({ example: { trust: 0.9, match_target: null } });

export const sourceRoutes: Routes = async (api, services) => {
  const { pool } = services;
  await api.register(async (scope) => uploadRoutes(scope as Api, services));
  await recordRoutes(api, services);

  api.get(
    '/v1/admin/sources',
    {
      schema: { operationId: 'listSources', summary: 'List the sources', tags, response: { 200: listOf(sourceBody) } },
    },
    async () => ({ data: await listSources(pool), next_cursor: null }),
  );

  api.get(
    '/v1/admin/sources/:name',
    {
      schema: {
        operationId: 'getSource',
        summary: "Get a source's config, mapping and latest loads",
        tags,
        params,
        response: { 200: sourceDetailBody, ...problems(404) },
      },
    },
    (request) => describeSource(pool, request.params.name),
  );

  api.patch(
    '/v1/admin/sources/:name',
    {
      schema: {
        operationId: 'changeSource',
        summary: "Change keys of a source's config",
        description: 'Null unsets a key. The change takes effect at the next run.',
        tags,
        params,
        body: configChanges,
        response: { 200: sourceDetailBody, ...problems(404, 409) },
      },
    },
    async ({ params: { name }, body }) => {
      await changeConfig(pool, name, body);
      return describeSource(pool, name);
    },
  );

  api.delete(
    '/v1/admin/sources/:name',
    {
      schema: {
        operationId: 'removeSource',
        summary: 'Remove a source',
        description: 'Its records are retired, and the next run stops serving them.',
        tags,
        params,
        response: { 200: removedBody, ...problems(404) },
      },
    },
    async (request) => ({ retired: await removeSource(pool, request.params.name, request.caller.name) }),
  );

  api.get(
    '/v1/admin/sources/:name/loads',
    {
      schema: {
        operationId: 'listLoads',
        summary: "List a source's loads, newest first",
        tags,
        params,
        querystring: z.object(paging),
        response: { 200: listOf(loadBody), ...problems(404) },
      },
    },
    async ({ params: { name }, query: { limit, cursor } }) =>
      pageOf(await listLoads(pool, name, limit + 1, cursor), limit, (last) => last.id),
  );

  api.get(
    '/v1/admin/sources/:name/rejects',
    {
      schema: {
        operationId: 'listRejects',
        summary: 'List the rows that could not be read',
        tags,
        params,
        querystring: z.object({
          ...paging,
          load_id: serialId.optional().describe('Default: the latest load that had any.'),
        }),
        response: { 200: listOf(rejectBody), ...problems(404) },
      },
    },
    async ({ params: { name }, query: { limit, cursor, load_id } }) =>
      pageOf(
        await listRejects(pool, name, { loadId: load_id, after: cursor, limit: limit + 1 }),
        limit,
        (last) => last.id,
      ),
  );

  api.post(
    '/v1/admin/sources/:name/table-loads',
    {
      schema: {
        operationId: 'importTable',
        summary: "Load a table or view of Namesake's own database",
        description: 'Loading the same table again takes a new snapshot of it.',
        tags,
        params,
        body: z
          .strictObject({
            table: z.string().min(1).max(200),
            config: sourceConfigSchema.optional(),
            mode: z.enum(['replace', 'append']).optional(),
            dry_run: z.boolean().optional(),
          })
          .meta({ example: { table: 'crm.contacts' } }),
        response: { 200: importBody, ...problems(404, 409) },
      },
    },
    ({ params: { name }, body, caller }) =>
      importTable(pool, { ...body, name, dryRun: body.dry_run, importer: caller.name }),
  );

  api.get(
    '/v1/admin/presets',
    {
      schema: { operationId: 'listPresets', summary: 'List the presets', tags, response: { 200: listOf(presetBody) } },
    },
    () => ({ data: listPresets(), next_cursor: null }),
  );

  api.get(
    '/v1/admin/fields',
    {
      schema: {
        operationId: 'listFields',
        summary: 'List the fields that columns can be mapped to',
        tags,
        response: { 200: listOf(z.enum(FIELDS)).meta({ example: { data: ['full_name', 'zip'], next_cursor: null } }) },
      },
    },
    () => ({ data: [...FIELDS], next_cursor: null }),
  );
};
