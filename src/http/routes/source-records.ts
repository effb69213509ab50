import { z } from 'zod';
import { findRecords } from '../../ingest/catalog.js';
import { LIMITS } from '../../ingest/limits.js';
import { deleteRecord } from '../../ingest/load/manage.js';
import { writeRecord } from '../../ingest/load/write-record.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import type { Routes } from '../api.js';
import { limitParameter, listOf, problems, timestamp } from '../schemas.js';
import { removedBody, sourceParameters } from './source-schemas.js';

const tags = ['Sources'];
const params = sourceParameters.extend({ source_pk: z.string().min(1).max(LIMITS.keyLength) });

const writing = {
  tags,
  description:
    'Values go by column or by field. A source that does not exist is created, for manual entry. The record is served after the next run.',
  querystring: z.strictObject({ kind: z.enum(KIND_NAMES).optional().describe('For a new source. Default: inferred.') }),
  body: z
    .record(
      z.string().min(1).max(LIMITS.keyLength),
      z.union([z.string().max(LIMITS.fieldLength), z.number(), z.boolean(), z.null()]),
    )
    .meta({ example: { full_name: 'Odell Quillfeather', zip: '04101' } }),
  response: {
    200: z
      .object({
        source: z.string(),
        source_pk: z.string(),
        result: z.enum(['added', 'updated', 'unchanged']),
        unmapped: z.array(z.string()).describe('Values that are kept in the raw row, and not otherwise used.'),
      })
      .meta({ id: 'WrittenRecord', example: { source: 'walk-ins', source_pk: '17', result: 'added', unmapped: [] } }),
    ...problems(409),
  },
};

const rawRecordBody = z
  .object({
    record_id: z.int(),
    load_id: z.int(),
    retired_by_load_id: z.int().nullable(),
    file: z.string(),
    line: z.int(),
    importer: z.string(),
    loaded_at: timestamp,
    raw: z.record(z.string(), z.string()),
  })
  .meta({
    id: 'RawRecord',
    example: {
      ...{ record_id: 1, load_id: 1, retired_by_load_id: null, file: 'donors.csv', line: 2, importer: 'admin' },
      ...{ loaded_at: '2026-03-02T15:04:05.000Z', raw: { id: '17', 'Donor Name': 'Odell Quillfeather' } },
    },
  });

export const recordRoutes: Routes = (api, { pool }) => {
  api.post(
    '/v1/admin/sources/:name/records',
    {
      schema: {
        operationId: 'addRecord',
        summary: 'Write one record, with a new key unless it has its own',
        params: sourceParameters,
        ...writing,
      },
    },
    ({ params: { name }, query, body, caller }) =>
      writeRecord(pool, { source: name, values: body, ...query, importer: caller.name }),
  );

  api.put(
    '/v1/admin/sources/:name/records/:source_pk',
    { schema: { operationId: 'putRecord', summary: 'Add or replace one record', params, ...writing } },
    ({ params: { name, source_pk }, query, body, caller }) =>
      writeRecord(pool, { source: name, key: source_pk, values: body, ...query, importer: caller.name }),
  );

  api.get(
    '/v1/admin/sources/:name/records/:source_pk',
    {
      schema: {
        operationId: 'getRawRecords',
        summary: 'Get the raw rows that have a key, newest first',
        tags,
        params,
        querystring: z.object({
          history: z.stringbool().optional().describe('Retired rows too.'),
          limit: limitParameter(100, 1000),
        }),
        response: { 200: listOf(rawRecordBody), ...problems(404) },
      },
    },
    async ({ params: { name, source_pk }, query: { history = false, limit } }) => ({
      data: await findRecords(pool, name, source_pk, history, limit),
      next_cursor: null,
    }),
  );

  api.delete(
    '/v1/admin/sources/:name/records/:source_pk',
    {
      schema: {
        operationId: 'deleteRecord',
        summary: 'Retire one record',
        description: 'The next run stops serving it.',
        tags,
        params,
        response: { 200: removedBody, ...problems(404) },
      },
    },
    async ({ params: { name, source_pk }, caller }) => ({
      retired: await deleteRecord(pool, name, source_pk, caller.name),
    }),
  );
};
