import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Pool } from '../../db/pool.js';
import { readId } from '../../identity/id.js';
import { lookUpId } from '../../identity/lookup.js';
import type { KindName } from '../../kinds/fields.js';
import { UserError } from '../../normalize/errors.js';
import { HttpError } from '../problems.js';
import { problems } from '../schemas.js';

export const idParameter = z.object({ id: z.string().max(40).describe('In either case.') });

/** The other answers of a route that names an entity. */
export const ID_RESPONSES = {
  308: z
    .undefined()
    .describe('It was merged into the entity at `Location`. A merge can be undone, so do not store this.'),
  ...problems(404, 410),
} as Record<never, never>;

/** Sends what is already in its schema's shape, without the cost of checking it again. */
export const sendJson = (reply: FastifyReply, body: unknown) =>
  reply.type('application/json; charset=utf-8').send(JSON.stringify(body));

/**
 * Answers with what `read` finds for the request's `id`. If it finds nothing, the id's fate decides: 308 to the same
 * route of the entity that it was merged into, 410, or 404. An entity that is there but has nothing gets `empty`.
 */
export async function answerById(
  { pool, kind }: { pool: Pool; kind: KindName },
  request: FastifyRequest<{ Params: { id: string } }>,
  reply: FastifyReply,
  read: (id: string) => Promise<unknown>,
  empty?: unknown,
) {
  const id = readId(kind, request.params.id);
  const found = id && (await read(id));
  if (found) return sendJson(reply, found);
  const fate = await lookUpId(pool, kind, request.params.id);
  if (fate.status === 'merged') {
    const query = /\?.*/.exec(request.url)?.[0] ?? '';
    const location = (request.routeOptions.url as string).replace(':id', fate.id) + query;
    return reply.header('cache-control', 'no-store').redirect(location, 308);
  }
  if (fate.status === 'retired') throw new HttpError(410, `The ${kind} ${fate.id} has no records any more`);
  // It can have been published between the two statements.
  const late = fate.status === 'live' && (empty ?? (await read(fate.id)));
  if (late) return sendJson(reply, late);
  throw new UserError(`No ${kind} has that id`, 'not_found');
}
