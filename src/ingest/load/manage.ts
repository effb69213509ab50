import { and, eq, isNull, sql } from 'drizzle-orm';
import { inTransaction, orm, type Client, type Pool } from '../../db/pool.js';
import { bronzeRecord, load, source } from '../../db/schema/bronze.js';
import { UserError } from '../../normalize/errors.js';
import { checkConfig } from '../config.js';
import { checkColumns, mappingProblem } from '../plan.js';
import {
  latestHeader,
  lockSource,
  needsReload,
  requirePresent,
  saveSource,
  spreadLinks,
  type StoredSource,
} from './stored-source.js';

/** Sets keys of a source's config; null unsets one. The next run conforms its records again. */
export function changeConfig(pool: Pool, name: string, changes: Record<string, unknown>): Promise<void> {
  return inTransaction(pool, async (client) => {
    const stored = requirePresent(await lockSource(client, name), name);
    const merged = Object.entries({ ...stored.config, ...changes }).filter(([, value]) => value !== null);
    const config_keys = stored.inferred.config_keys?.filter((setting) => !(setting in changes));
    const changed = {
      name,
      config: checkConfig(Object.fromEntries(merged), 'The config'),
      inferred: { ...stored.inferred, config_keys },
    };
    const header = await latestHeader(client, stored.id);
    checkColumns(changed, header, `The source ${name}`);
    const problem = mappingProblem(changed, header, `The source ${name}`);
    if (problem) throw new UserError(problem);
    if (needsReload(stored, changed, header)) {
      throw new UserError(
        `This changes how the rows of "${name}" are read or keyed; import its file again with --replace`,
        'conflict',
      );
    }
    await saveSource(client, stored, changed);
  });
}

/** Retires all of a source's records, verified or not, and gives their number. */
export function removeSource(pool: Pool, name: string, importer: string): Promise<number> {
  return inTransaction(pool, async (client) => {
    const stored = requirePresent(await lockSource(client, name), name);
    const retired = await retireRecords(client, stored, importer);
    await orm(client)
      .update(source)
      .set({ removed_at: sql`now()` })
      .where(eq(source.id, stored.id));
    await spreadLinks(client);
    return retired;
  });
}

export function deleteRecord(pool: Pool, name: string, key: string, importer: string): Promise<number> {
  return inTransaction(pool, async (client) => {
    const retired = await retireRecords(client, requirePresent(await lockSource(client, name), name), importer, key);
    if (retired === 0) throw new UserError(`The source "${name}" has no record with that key`, 'not_found');
    return retired;
  });
}

async function retireRecords(client: Client, stored: StoredSource, importer: string, key?: string): Promise<number> {
  const db = orm(client);
  const [{ id }] = await db
    .insert(load)
    .values({ source_id: stored.id, mode: 'delete', header: [], importer })
    .returning({ id: load.id });
  const ofKey = key === undefined ? undefined : eq(bronzeRecord.source_pk, key);
  const { rowCount } = await db
    .update(bronzeRecord)
    .set({ retired_by_load_id: id })
    .where(and(eq(bronzeRecord.source_id, stored.id), isNull(bronzeRecord.retired_by_load_id), ofKey));
  const retired = rowCount ?? 0;
  await db.update(load).set({ retired }).where(eq(load.id, id));
  return retired;
}
