import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { parseConfig, PRESET_NAMES, sourceNameSchema } from '../ingest/config.js';
import { overridesOf } from '../ingest/files.js';
import { refuseLargeUpload, spooledInput, type Input } from '../ingest/read/input.js';
import { KIND_NAMES } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import type { Api } from './api.js';

export const readingQuery = z.strictObject({
  preset: z.enum(PRESET_NAMES).optional(),
  kind: z.enum(KIND_NAMES).optional(),
  config: z.string().optional().describe('A source config, as JSON.'),
  filename: sourceNameSchema.optional().describe('Shown in messages, and kept with the load.'),
});

export const file = {
  consumes: ['application/octet-stream'],
  body: z.unknown().meta({ type: 'string', format: 'binary', description: 'The file itself, not a form.' }),
};

export const configsOf = (query: z.infer<typeof readingQuery>) => ({
  config: query.config === undefined ? undefined : parseConfig(query.config, 'config'),
  overrides: overridesOf(query),
});

/** Takes the whole upload before any of it is loaded, so a slow or dropped one holds nothing in the database. */
export async function withUpload<T>(
  request: FastifyRequest,
  name: string,
  work: (input: Input) => Promise<T>,
): Promise<T> {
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

/** Leaves the bodies of a scope's routes unread. A file is told by its content, whatever type the client names. */
export function acceptFiles(api: Api): void {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', (_request, _payload, done) => done(null));
}
