import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type FastifyReply, type FastifyRequest, LogController } from 'fastify';

const processTag = randomBytes(4).toString('hex');
let requests = 0;

/** A proxy's own id is kept if it is a UUID or a trace id: other text could be anything, and would be logged. */
export function requestId({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\da-f-]{16,64}$/i.test(given)
    ? given
    : `${processTag}-${(++requests).toString(36)}`;
}

/** One line for each request, with the route's pattern: the URL itself holds the names and addresses sought. */
export class RequestLog extends LogController {
  override incomingRequest(): void {}

  override requestCompleted(_error: Error | null | undefined, request: FastifyRequest, reply: FastifyReply): void {
    const { method, routeOptions, caller } = request;
    const ms = Math.round(reply.elapsedTime * 10) / 10;
    reply.log.info({ method, route: routeOptions.url, status: reply.statusCode, ms, key_id: caller?.id }, 'request');
  }
}
