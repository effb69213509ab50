import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { countWorkers } from '../../jobs/sessions.js';
import { UserError } from '../../normalize/errors.js';
import { VERSION } from '../../package.js';
import type { Routes } from '../api.js';
import { problems } from '../schemas.js';

const ANSWER_MS = 3000;

async function reach<T>(name: string, probe: Promise<T>): Promise<T> {
  const outcome = await Promise.race([
    probe.then(
      (value) => ({ value }),
      () => undefined,
    ),
    sleep(ANSWER_MS, undefined, { ref: false }),
  ]);
  if (!outcome) throw new UserError(`${name} is not answering`, 'unavailable');
  return outcome.value;
}

export const healthRoutes: Routes = (api, { pool, config }) => {
  api.get(
    '/healthz',
    {
      schema: {
        operationId: 'getHealth',
        summary: 'Check that the process is alive',
        tags: ['Service'],
        response: { 200: z.object({ status: z.literal('ok') }).meta({ example: { status: 'ok' } }) },
      },
    },
    () => ({ status: 'ok' as const }),
  );

  api.get(
    '/readyz',
    {
      schema: {
        operationId: 'getReadiness',
        summary: 'Check that PostgreSQL, and Redis if it is set, answer now',
        tags: ['Service'],
        response: {
          200: z
            .object({ status: z.literal('ready'), workers: z.int().describe('With none, runs stay queued.') })
            .meta({ example: { status: 'ready', workers: 1 } }),
          ...problems(503),
        },
      },
    },
    async () => {
      const workers = await reach('PostgreSQL', countWorkers(pool));
      if (config.REDIS_URL) await reach('Redis', (await import('../../jobs/redis.js')).pingRedis(config.REDIS_URL));
      return { status: 'ready' as const, workers };
    },
  );

  api.get(
    '/v1/session',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'getSession',
        summary: "Get the caller's name and role, and what the console needs to know of this server",
        tags: ['Service'],
        response: {
          200: z
            .object({
              name: z.string(),
              role: z.enum(['admin', 'read', 'anonymous']),
              version: z.string(),
              basemap_url: z.string().nullable(),
            })
            .meta({ id: 'Session', example: { name: 'admin', role: 'admin', version: '1.0.0', basemap_url: null } }),
        },
      },
    },
    ({ caller }) => ({ ...caller, version: VERSION, basemap_url: config.NAMESAKE_BASEMAP_URL ?? null }),
  );
};
