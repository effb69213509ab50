import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { parseConfig, PRESET_NAMES, sourceNameSchema } from '../../ingest/config.js';
import { overridesOf } from '../../ingest/files.js';
import { importSource } from '../../ingest/load/import.js';
import { previewFile } from '../../ingest/preview.js';
import { refuseLargeUpload, spooledInput, type Input } from '../../ingest/read/input.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import { UserError } from '../../normalize/errors.js';
import type { Routes } from '../api.js';
import { problems } from '../schemas.js';
import { importBody, previewBody, sourceParameters as params } from './source-schemas.js';

const tags = ['Sources'];
const flag = (description: string) => z.stringbool().optional().describe(description);

const readingQuery = z.strictObject({
  preset: z.enum(PRESET_NAMES).optional(),
  kind: z.enum(KIND_NAMES).optional(),
  config: z.string().optional().describe('A source config, as JSON.'),
  filename: sourceNameSchema.optional().describe('Shown in messages, and kept with the load.'),
});

const file = {
  consumes: ['application/octet-stream'],
  body: z.unknown().meta({ type: 'string', format: 'binary', description: 'The file itself, not a form.' }),
};

const configsOf = (query: z.infer<typeof readingQuery>) => ({
  config: query.config === undefined ? undefined : parseConfig(query.config, 'config'),
  overrides: overridesOf(query),
});

/** Takes the whole upload before any of it is loaded, so a slow or dropped one holds nothing in the database. */
async function withUpload<T>(request: FastifyRequest, name: string, work: (input: Input) => Promise<T>): Promise<T> {
  if (request.headers['content-type']?.startsWith('multipart/')) {
    throw new UserError('Send the file itself as the body, not a form: curl --data-binary @FILE');
  }
  refuseLargeUpload(Number(request.headers['content-length'] ?? 0));
  const input = await spooledInput(name, request.raw.iterator({ destroyOnReturn: false })).catch((error: unknown) => {
    throw request.raw.errored ? new UserError('The upload was cut short') : error;
  });
  try {
    return await work(input);
  } finally {
    await input.close();
  }
}

export const uploadRoutes: Routes = (api, { pool }) => {
  // A file is told by its content, whatever type the client names.
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', (_request, _payload, done) => done(null));

  api.post(
    '/v1/admin/sources/:name/loads',
    {
      schema: {
        operationId: 'uploadFile',
        summary: 'Import a file',
        description:
          'CSV, TSV, pipes, semicolons, JSON Lines or xlsx, gzipped or not. It is served after the next run.',
        tags,
        params,
        ...file,
        querystring: readingQuery.extend({
          mode: z.enum(['replace', 'append']).optional().describe('Needed where the source already has other rows.'),
          dry_run: flag('Report what would change, and store nothing.'),
        }),
        response: { 200: importBody, ...problems(409, 413) },
      },
    },
    (request) => {
      const {
        params: { name },
        query,
        caller,
      } = request;
      const options = { name, ...configsOf(query), mode: query.mode, dryRun: query.dry_run, importer: caller.name };
      return withUpload(request, query.filename ?? name, (input) =>
        importSource(pool, { ...options, inputs: [input] }),
      );
    },
  );

  api.post(
    '/v1/admin/sources/:name/preview',
    {
      schema: {
        operationId: 'previewFile',
        summary: 'Show how a file would be mapped, and its first rows',
        description:
          'Nothing is stored. The first 256 KB of a text or gzip file are enough; xlsx and zip files must be whole.',
        tags,
        params,
        ...file,
        querystring: readingQuery.extend({ partial: flag('The body is only the start of the file.') }),
        response: { 200: previewBody, ...problems(413) },
      },
    },
    (request) => {
      const {
        params: { name },
        query,
      } = request;
      const options = { name, ...configsOf(query), partial: query.partial };
      return withUpload(request, query.filename ?? name, (input) => previewFile(pool, { ...options, input }));
    },
  );
};
