import { changeSettings, DEFAULT_SETTINGS, readSettings, settingsSchema } from '../../pipeline/settings.js';
import type { Routes } from '../api.js';

const settings = settingsSchema.meta({ id: 'Settings', example: DEFAULT_SETTINGS });

export const settingsRoutes: Routes = (api, { pool }) => {
  api.get(
    '/v1/admin/settings',
    {
      schema: {
        operationId: 'getSettings',
        summary: 'Read the thresholds, golden rules and limits that runs use',
        tags: ['Settings'],
        response: { 200: settings },
      },
    },
    () => readSettings(pool),
  );

  api.patch(
    '/v1/admin/settings',
    {
      schema: {
        operationId: 'changeSettings',
        summary: 'Change some settings',
        description: 'Live matching follows at once. The next run resolves every record again with the stored model.',
        tags: ['Settings'],
        body: settingsSchema.partial().meta({ example: { match_threshold: 0.9 } }),
        response: { 200: settings },
      },
    },
    (request) => changeSettings(pool, request.body, request.caller.name),
  );
};
