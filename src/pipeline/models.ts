import { and, eq, ne } from 'drizzle-orm';
import { orm, type Queryable } from '../db/pool.js';
import { model as modelTable, setting } from '../db/schema/pipeline.js';
import type { KindName } from '../kinds/fields.js';
import type { Model } from '../linkage/resolver.js';
import { storeSetting } from './settings.js';

export interface StoredModel extends Model {
  id: string;
  runId: number;
  trainedAt: Date;
}

/** A stored model never changes and its id is unique everywhere, so the last one read of each kind is kept. */
const lastRead = new Map<KindName, StoredModel>();

/** The model behind the entities that are served. */
export async function currentModel(db: Queryable, kind: KindName): Promise<StoredModel | undefined> {
  const { rows } = await db.query<{ model_id: string | null }>({
    name: 'current-model',
    text: 'select model_id from kind_state where kind = $1',
    values: [kind],
  });
  const id = rows.at(0)?.model_id;
  if (!id) return undefined;
  if (lastRead.get(kind)?.id === id) return lastRead.get(kind);

  const [stored] = await orm(db).select().from(modelTable).where(eq(modelTable.id, id));
  const model = {
    id,
    runId: stored.run_id,
    trainedAt: stored.trained_at,
    parameters: stored.parameters,
    warnings: stored.warnings,
    // A copy, so that it begins on a boundary at which wider typed arrays can view it.
    frequencies: new Uint8Array(stored.frequencies),
  };
  lastRead.set(kind, model);
  return model;
}

export async function storeModel(db: Queryable, kind: KindName, runId: number, model: Model): Promise<string> {
  const { parameters, warnings, frequencies } = model;
  const [{ id }] = await orm(db)
    .insert(modelTable)
    .values({ kind, run_id: runId, parameters, warnings, frequencies: Buffer.from(frequencies) })
    .returning({ id: modelTable.id });
  await orm(db)
    .update(modelTable)
    .set({ frequencies: Buffer.alloc(0) })
    .where(and(eq(modelTable.kind, kind), ne(modelTable.id, id)));
  return id;
}

const pinName = (kind: KindName): string => `pinned_model:${kind}`;

export async function pinnedParameters(db: Queryable, kind: KindName): Promise<Model['parameters'] | undefined> {
  const rows = await orm(db)
    .select()
    .from(setting)
    .where(eq(setting.name, pinName(kind)));
  return rows.at(0)?.value as Model['parameters'] | undefined;
}

/** Later runs use these parameters and train nothing. With none, they train again. */
export async function pinModel(
  db: Queryable,
  kind: KindName,
  parameters: Model['parameters'] | undefined,
  actor: string,
): Promise<void> {
  if (parameters) await storeSetting(db, pinName(kind), parameters, actor);
  else
    await orm(db)
      .delete(setting)
      .where(eq(setting.name, pinName(kind)));
}
