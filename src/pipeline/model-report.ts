import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { parametersSchema, readParameters } from '../linkage/parameters.js';
import { UserError } from '../normalize/errors.js';
import { currentModel, pinModel, pinnedParameters } from './models.js';

/** The kinds that a trained model resolves; the others follow rules. */
export const modelledKind = z.enum(['person', 'organization']);

export const modelReportSchema = z.object({
  run_id: z.int(),
  trained_at: z.iso.datetime(),
  pinned: z.boolean().describe('Whether later runs use pinned parameters instead of training.'),
  warnings: z.array(z.string()),
  parameters: parametersSchema,
});

/** The model behind the entities that are served. */
export async function reportModel(db: Queryable, kind: KindName): Promise<z.infer<typeof modelReportSchema>> {
  const model = await currentModel(db, kind);
  if (!model) throw new UserError(`There is no ${kind} model yet: import a file and run first`, 'not_found');
  return {
    run_id: model.runId,
    trained_at: model.trainedAt.toISOString(),
    pinned: (await pinnedParameters(db, kind)) !== undefined,
    warnings: model.warnings,
    parameters: readParameters(kind, model.parameters),
  };
}

/** Pins exported parameters or, with none, those now in use. */
export async function pinParameters(db: Queryable, kind: KindName, exported: unknown, actor: string) {
  const parameters = exported === undefined ? (await reportModel(db, kind)).parameters : readParameters(kind, exported);
  await pinModel(db, kind, parameters, actor);
  return parameters;
}
