import { DrizzleQueryError } from 'drizzle-orm/errors';

/** The failure itself. Drizzle wraps it in a message that quotes the query's parameters, which may be names. */
export function causeOf(thrown: unknown): Error & { code?: string } {
  const error = thrown instanceof DrizzleQueryError ? thrown.cause : thrown;
  if (error instanceof AggregateError && error.errors.length > 0) return causeOf(error.errors[0]);
  return error instanceof Error ? error : new Error(String(error));
}

const LOST_CONNECTION = /^(08|57P|53300|ECONNRE|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH)/;

/** Whether the database went away, so that the same work may succeed when it is back. */
export function isOutage(thrown: unknown): boolean {
  const { code = '', message } = causeOf(thrown);
  return LOST_CONNECTION.test(code) || /^connect ENOENT|^Connection terminated|is not queryable$/.test(message);
}

export const isDiskFull = (thrown: unknown): boolean => ['53100', 'ENOSPC'].includes(causeOf(thrown).code ?? '');

const LOCK_NOT_AVAILABLE = '55P03';

/** Throws the failure again, unless it is only that a lock was not to be had at once. */
export function unlessLocked(thrown: unknown): void {
  if (causeOf(thrown).code !== LOCK_NOT_AVAILABLE) throw thrown;
}
