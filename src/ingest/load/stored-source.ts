import { isDeepStrictEqual } from 'node:util';
import { and, desc, eq, gte, isNull, max, ne, sql } from 'drizzle-orm';
import { orm, type Client, type Queryable } from '../../db/pool.js';
import { load, source } from '../../db/schema/bronze.js';
import { UserError } from '../../normalize/errors.js';
import { mapColumns, requireColumn } from '../mapping/columns.js';
import type { Source } from '../plan.js';
import { configOf, inferredOf, linksInto, settingsOf } from '../source.js';

export type StoredSource = typeof source.$inferSelect & Source;

export const asStored = (row: typeof source.$inferSelect): StoredSource => ({
  ...row,
  config: configOf(row),
  inferred: inferredOf(row),
});

export const presentSources = async (db: Queryable): Promise<StoredSource[]> =>
  (await orm(db).select().from(source).where(isNull(source.removed_at)).orderBy(source.name)).map(asStored);

const named = (db: Queryable, name: string) => orm(db).select().from(source).where(eq(source.name, name));

export function requirePresent(found: StoredSource | undefined, name: string): StoredSource {
  if (found && !found.removed_at) return found;
  throw new UserError(`There is no source named "${name}"`, 'not_found');
}

export const findSource = async (db: Queryable, name: string): Promise<StoredSource | undefined> =>
  (await named(db, name)).map(asStored).at(0);

/** Whoever changes a source holds its row, so its loads commit one at a time. */
export const lockSource = async (client: Client, name: string): Promise<StoredSource | undefined> =>
  (await named(client, name).for('no key update')).map(asStored).at(0);

/** A new source starts out as a removed one: it has a name and no records. */
export async function lockOrCreateSource(client: Client, name: string): Promise<StoredSource> {
  const found = await lockSource(client, name);
  if (found) return found;
  await orm(client)
    .insert(source)
    .values({ name, config: {}, revision: 0, removed_at: sql`now()` })
    .onConflictDoNothing();
  return lockOrCreateSource(client, name);
}

/** The loads whose rows may be live, newest first. */
export function currentLoads(db: Queryable, sourceId: number) {
  const ofSource = eq(load.source_id, sourceId);
  const snapshot = orm(db)
    .select({ id: max(load.id) })
    .from(load)
    .where(and(ofSource, eq(load.mode, 'snapshot')));
  return orm(db)
    .select({ mode: load.mode, digests: load.digests, files: load.files })
    .from(load)
    .where(and(ofSource, gte(load.id, sql`(${snapshot})`)))
    .orderBy(desc(load.id));
}

export async function latestHeader(db: Queryable, sourceId: number): Promise<string[]> {
  const loads = await orm(db)
    .select({ header: load.header })
    .from(load)
    .where(and(eq(load.source_id, sourceId), ne(load.mode, 'delete')))
    .orderBy(desc(load.id))
    .limit(1);
  return loads.at(0)?.header ?? [];
}

/** Whether the stored rows would have been read, keyed or collapsed otherwise, so that only a new load can follow. */
export function needsReload(before: Source, after: Source, header: string[]): boolean {
  const reading = (each: Source) => {
    const settings = settingsOf(each);
    const collapsedOn = settings.transactions && mapColumns(header, settings);
    return [settings.key?.toLowerCase(), each.config.header, each.config.sheet, collapsedOn];
  };
  return !isDeepStrictEqual(reading(before), reading(after));
}

/** Stores a source's config, and the other ends of its links. Says whether its records now mean something else. */
export async function saveSource(client: Client, stored: StoredSource, { config, inferred }: Source): Promise<boolean> {
  const changed = !isDeepStrictEqual(settingsOf(stored), settingsOf({ name: stored.name, config, inferred }));
  const revision = Math.max(1, stored.revision + Number(changed));
  await orm(client)
    .update(source)
    .set({ config, inferred, revision, removed_at: null })
    .where(eq(source.id, stored.id));
  await spreadLinks(client);
  return changed;
}

/** Gives each source the columns that other sources link to. */
export async function spreadLinks(client: Client): Promise<void> {
  const sources = await presentSources(client);
  for (const target of sources) {
    const links = linksInto(target.name, sources);
    if (isDeepStrictEqual(links, target.inferred.links ?? {})) continue;
    const header = await latestHeader(client, target.id);
    for (const column of Object.values(links)) requireColumn(header, column, 'links', `The source ${target.name}`);
    await orm(client)
      .update(source)
      .set({ inferred: sql`inferred || ${JSON.stringify({ links })}::jsonb`, revision: sql`revision + 1` })
      .where(eq(source.id, target.id));
  }
}
