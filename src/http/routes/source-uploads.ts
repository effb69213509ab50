import { z } from 'zod';
import { importSource } from '../../ingest/load/import.js';
import { previewFile } from '../../ingest/preview.js';
import type { Routes } from '../api.js';
import { problems } from '../schemas.js';
import { acceptFiles, configsOf, file, readingQuery, withUpload } from '../upload.js';
import { importBody, previewBody, sourceParameters as params } from './source-schemas.js';

const tags = ['Sources'];
const flag = (description: string) => z.stringbool().optional().describe(description);

export const uploadRoutes: Routes = (api, { pool }) => {
  acceptFiles(api);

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
