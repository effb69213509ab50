import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { causeOf, isDiskFull, isOutage } from '../db/failures.js';
import { type Fault, UserError } from '../normalize/errors.js';

export const PROBLEM_TYPE = 'application/problem+json';
const MOST_ERRORS = 20;
const STATUS_OF: Record<Fault, number> = {
  invalid: 400,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unavailable: 503,
};

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    request_id: z.string().optional(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .meta({
    id: 'Problem',
    description: 'An RFC 9457 problem document.',
    example: {
      type: 'about:blank',
      title: 'Not Found',
      status: 404,
      detail: 'There is no run 7',
      request_id: 'k3f9-1c',
    },
  });

type Problem = Pick<z.infer<typeof problemSchema>, 'status' | 'detail' | 'errors'>;

/** A refusal that only HTTP has a word for. Everything else throws `UserError`. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

function invalid(issues: { field: string; message: string }[]): Problem {
  const errors = issues.slice(0, MOST_ERRORS);
  const detail = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
  return { status: 400, detail, errors };
}

function problemOf(error: FastifyError, request: FastifyRequest): Problem {
  if (error instanceof UserError) return { status: STATUS_OF[error.fault], detail: error.message };
  if (hasZodFastifySchemaValidationErrors(error)) {
    const part = error.validationContext ?? '';
    const fieldOf = (path: string) => path.slice(1).replaceAll('/', '.') || part;
    return invalid(
      error.validation.map(({ instancePath, message = '' }) => ({ field: fieldOf(instancePath), message })),
    );
  }
  if (error instanceof z.ZodError) {
    return invalid(error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
  }
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return { status: 413, detail: `The body may have at most ${request.routeOptions.bodyLimit} bytes` };
  }
  if (request.raw.errored === error) return { status: 400, detail: 'The request ended before its body did' };
  if (error.statusCode && error.statusCode < 500) return { status: error.statusCode, detail: error.message };
  if (isOutage(error)) return { status: 503, detail: 'The database is not reachable; try again shortly' };
  if (isDiskFull(error)) return { status: 507, detail: "The database's disk is full; nothing was changed" };
  return { status: 500, detail: 'The request failed unexpectedly; the log has its request id' };
}

const documentOf = (problem: Problem, requestId?: string) =>
  JSON.stringify({ type: 'about:blank', title: STATUS_CODES[problem.status], ...problem, request_id: requestId });

export function sendProblem(error: FastifyError | Error, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(error as FastifyError, request);
  if (problem.status >= 500) request.log.error({ err: causeOf(error) }, 'request failed');
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition').header('cache-control', 'no-store');
  void reply.code(problem.status).type(PROBLEM_TYPE).send(documentOf(problem, request.id));
}

/** Answers what Node's parser refused, which never became a request. */
export function refuseConnection({ code }: NodeJS.ErrnoException, socket: Socket): void {
  if (!socket.writable || code === 'ECONNRESET') return void socket.destroy();
  const problem =
    code === 'HPE_HEADER_OVERFLOW'
      ? { status: 431, detail: `The URL and headers may have ${maxHeaderSize} bytes in all` }
      : { status: 400, detail: 'The request is not complete and valid HTTP' };
  const body = documentOf(problem);
  const head = `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}\r\ncontent-type: ${PROBLEM_TYPE}`;
  socket.write(`${head}\r\ncontent-length: ${body.length}\r\nconnection: close\r\n\r\n${body}`);
  socket.destroySoon();
}
