import { z } from 'zod';
import { parametersSchema } from '../../linkage/parameters.js';
import { modelledKind, modelReportSchema, pinParameters, reportModel } from '../../pipeline/model-report.js';
import { pinModel } from '../../pipeline/models.js';
import type { Routes } from '../api.js';
import { problems } from '../schemas.js';

const parameters = {
  kind: 'person',
  duplicates_per_record: 1.46,
  lookalikes_per_record: { relatives: 0.87, namesakes: 0.01 },
  fields: { email: { exact: { m: 0.9 }, typo: { m: 0.01, u: 0.001 }, different: { m: 0.09, u: 0.99 } } },
  broad_blocking: false,
  training: { pairs: 20_312, labels: 0, iterations: 12, converged: true },
};

const report = modelReportSchema.meta({
  id: 'Model',
  example: { run_id: 4, trained_at: '2026-03-02T09:30:00.000Z', pinned: false, warnings: [], parameters },
});
const pinState = (pinned: boolean) => z.object({ pinned: z.boolean() }).meta({ example: { pinned } });
const common = { tags: ['Settings'], params: z.object({ kind: modelledKind }) };

export const modelRoutes: Routes = (api, { pool }) => {
  api.get(
    '/v1/admin/models/:kind',
    {
      schema: {
        ...common,
        operationId: 'getModel',
        summary: 'Read the model behind the entities that are served',
        description: 'Its `parameters` can be saved, and pinned here or in another installation.',
        response: { 200: report, ...problems(404) },
      },
    },
    (request) => reportModel(pool, request.params.kind),
  );

  api.put(
    '/v1/admin/models/:kind/pin',
    {
      schema: {
        ...common,
        operationId: 'pinModel',
        summary: 'Have full runs use these parameters, or those now in use, instead of training',
        body: z.object({ parameters: parametersSchema.optional() }).meta({ example: { parameters } }),
        response: { 200: pinState(true), ...problems(404) },
      },
    },
    async ({ params, body, caller }) => {
      await pinParameters(pool, params.kind, body.parameters, caller.name);
      return { pinned: true };
    },
  );

  api.delete(
    '/v1/admin/models/:kind/pin',
    {
      schema: {
        ...common,
        operationId: 'unpinModel',
        summary: 'Have full runs train again',
        response: { 200: pinState(false) },
      },
    },
    async ({ params, caller }) => {
      await pinModel(pool, params.kind, undefined, caller.name);
      return { pinned: false };
    },
  );
};
