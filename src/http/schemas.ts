import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { PROBLEM_TYPE, problemSchema } from './problems.js';
import { holdsUnstorableText } from './text.js';

/** A `Date` in code, and ISO 8601 text on the wire. */
export const timestamp = z.codec(z.iso.datetime(), z.date(), {
  decode: (text) => new Date(text),
  encode: (date) => date.toISOString(),
});

/** A serial id in a path or query. Larger numbers do not fit PostgreSQL's `integer`. */
export const serialId = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export const limitParameter = (usual = 20, most = 100) =>
  z.coerce.number().int().min(1).max(most).default(usual).describe('The most items to return.');

export const encodeCursor = (position: unknown): string => Buffer.from(JSON.stringify(position)).toString('base64url');

function decodeCursor(cursor: string): unknown {
  try {
    const position: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    return holdsUnstorableText(position) ? undefined : position;
  } catch {
    return undefined;
  }
}

/** An optional `cursor` parameter, which reaches the handler as the position that `encodeCursor` was given. */
export const cursorParameter = <T>(position: z.ZodType<T>) =>
  z
    .string()
    .max(2000)
    .transform((cursor, context) => {
      const result = position.safeParse(decodeCursor(cursor));
      if (result.success) return result.data;
      context.addIssue({ code: 'custom', message: 'not a cursor that this route gave' });
      return z.NEVER;
    })
    .optional()
    .describe('The `next_cursor` of the page before.');

export const listOf = <T extends z.ZodType>(item: T) =>
  z.object({ data: z.array(item), next_cursor: z.string().nullable() });

/** A page from rows that were fetched with a limit one higher, the extra row showing that there are more. */
export function pageOf<T>(rows: T[], limit: number, positionOf: (last: T) => unknown) {
  const data = rows.slice(0, limit);
  return { data, next_cursor: rows.length > limit ? encodeCursor(positionOf(data[limit - 1])) : null };
}

/** Typed errors for a route's `response`. Those of validation, keys and rate limits are added to every route. */
export const problems = (...statuses: number[]) =>
  Object.fromEntries(
    statuses.map((status) => [
      status,
      { description: STATUS_CODES[status], content: { [PROBLEM_TYPE]: { schema: problemSchema } } },
    ]),
  ) as Record<never, never>;
