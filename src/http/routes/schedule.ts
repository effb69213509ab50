import { z } from 'zod';
import { clearSchedule, readSchedule, scheduleSchema, setSchedule } from '../../jobs/schedule.js';
import type { Routes } from '../api.js';
import { timestamp } from '../schemas.js';

const example = { cron: '0 3 * * *', timezone: 'America/Chicago', full: false };
const tags = ['Runs'];
const response = {
  200: z
    .object({ schedule: z.object({ ...scheduleSchema.shape, set_by: z.string(), next_run_at: timestamp }).nullable() })
    .meta({
      id: 'Schedule',
      example: { schedule: { ...example, set_by: 'admin', next_run_at: '2026-03-03T09:00:00.000Z' } },
    }),
};

export const scheduleRoutes: Routes = (api, { pool }) => {
  api.get(
    '/v1/admin/schedule',
    { schema: { operationId: 'getSchedule', summary: 'Get the schedule of runs', tags, response } },
    async () => ({ schedule: await readSchedule(pool) }),
  );

  api.put(
    '/v1/admin/schedule',
    {
      schema: {
        operationId: 'setSchedule',
        summary: 'Run on a schedule',
        tags,
        body: scheduleSchema.meta({ example }),
        response,
      },
    },
    async ({ body, caller }) => ({ schedule: await setSchedule(pool, body, caller.name) }),
  );

  api.delete(
    '/v1/admin/schedule',
    { schema: { operationId: 'clearSchedule', summary: 'Stop running on a schedule', tags, response } },
    async () => {
      await clearSchedule(pool);
      return { schedule: null };
    },
  );
};
