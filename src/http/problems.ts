import { STATUS_CODES } from 'node:http';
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
    request_id: z.string(),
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

function problemOf(error: FastifyError): Problem {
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
  if (error.statusCode && error.statusCode < 500) return { status: error.statusCode, detail: error.message };
  if (isOutage(error)) return { status: 503, detail: 'The database is not reachable; try again shortly' };
  if (isDiskFull(error)) return { status: 507, detail: "The database's disk is full; nothing was changed" };
  return { status: 500, detail: 'The request failed unexpectedly; the log has its request id' };
}

export function sendProblem(error: FastifyError | Error, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(error as FastifyError);
  if (problem.status >= 500) {
    // A message can quote the data, so the log gets only the kind of error and where it arose.
    const { name, code, stack = '' } = causeOf(error);
    const frames = stack.split('\n').filter((line) => /^\s+at /.test(line));
    request.log.error({ error: { name, code, frames } }, 'request failed');
    request.log.debug({ err: error });
  }
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  const document = { type: 'about:blank', title: STATUS_CODES[problem.status], ...problem, request_id: request.id };
  reply.removeHeader('content-disposition').header('cache-control', 'no-store');
  void reply.code(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(document));
}
