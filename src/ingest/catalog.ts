import { and, asc, desc, eq, gt, isNull, lt, sql } from 'drizzle-orm';
import { orm, type Queryable } from '../db/pool.js';
import { bronzeRecord, load, reject } from '../db/schema/bronze.js';
import { UserError } from '../normalize/errors.js';
import type { ImportSummary } from './load/request.js';
import { findSource, latestHeader, presentSources, requirePresent, type StoredSource } from './load/stored-source.js';
import { settingsOf } from './source.js';
import { showMapping } from './summary.js';

const LOADS_SHOWN = 20;

const presentSource = async (db: Queryable, name: string) => requirePresent(await findSource(db, name), name);

async function overview(db: Queryable, stored: StoredSource) {
  const [totals] = await orm(db)
    .select({
      records: sql<number>`sum(added - retired)::int`,
      load_count: sql<number>`count(*)::int`,
      loaded_at: sql`max(loaded_at)`.mapWith(load.loaded_at),
    })
    .from(load)
    .where(eq(load.source_id, stored.id));
  const { kind, trust, matchTarget } = settingsOf(stored);
  return { name: stored.name, kind, preset: stored.config.preset ?? null, trust, match_target: matchTarget, ...totals };
}

export async function listSources(db: Queryable) {
  const overviews = [];
  for (const stored of await presentSources(db)) overviews.push(await overview(db, stored));
  return overviews;
}

export async function describeSource(db: Queryable, name: string) {
  const stored = await presentSource(db, name);
  const header = await latestHeader(db, stored.id);
  const loads = await listLoads(db, name, LOADS_SHOWN);
  return {
    ...(await overview(db, stored)),
    config: stored.config,
    header,
    mapping: showMapping(stored, header),
    loads,
  };
}

/** Newest first. */
export async function listLoads(db: Queryable, name: string, limit: number, before?: number) {
  const { id, mode, files, added, retired, importer, loaded_at } = load;
  const loads = await orm(db)
    .select({ id, mode, files, added, retired, importer, loaded_at, summary: sql<ImportSummary | null>`summary` })
    .from(load)
    .where(and(eq(load.source_id, (await presentSource(db, name)).id), before ? lt(id, before) : undefined))
    .orderBy(desc(id))
    .limit(limit);
  return loads.map(({ summary, ...each }) => {
    const { rows = 0, rejected = 0, shared_key_rows = 0, warnings = [] } = summary ?? {};
    return { ...each, rows, rejected, shared_key_rows, warnings };
  });
}

/** Of one load. Default: the latest that had any. */
export async function listRejects(
  db: Queryable,
  name: string,
  page: { loadId?: number; after?: number; limit: number },
) {
  const which = page.loadId ? eq(load.id, page.loadId) : sql`(summary->>'rejected')::int > 0`;
  const chosen = orm(db)
    .select({ id: sql`max(id)` })
    .from(load)
    .where(and(eq(load.source_id, (await presentSource(db, name)).id), which));
  return orm(db)
    .select()
    .from(reject)
    .where(and(eq(reject.load_id, sql`(${chosen})`), gt(reject.id, page.after ?? 0)))
    .orderBy(asc(reject.id))
    .limit(page.limit);
}

/** The raw rows that have a key, or with `history` all that ever had it, newest first. */
export async function findRecords(db: Queryable, name: string, key: string, history: boolean, limit: number) {
  const { id, load_id, retired_by_load_id, line, cells, file } = bronzeRecord;
  const { header, files, importer, loaded_at } = load;
  const ofSource = eq(bronzeRecord.source_id, (await presentSource(db, name)).id);
  const records = await orm(db)
    .select({ record_id: id, load_id, retired_by_load_id, line, cells, file, header, files, importer, loaded_at })
    .from(bronzeRecord)
    .innerJoin(load, eq(load.id, load_id))
    .where(and(ofSource, eq(bronzeRecord.source_pk, key), history ? undefined : isNull(retired_by_load_id)))
    .orderBy(desc(id))
    .limit(limit);
  if (records.length === 0) throw new UserError(`The source "${name}" has no record with that key`, 'not_found');
  return records.map(({ cells: json, header: columns, files: names, ...record }) => ({
    ...record,
    file: names[record.file] ?? '',
    raw: Object.fromEntries((JSON.parse(json) as string[]).map((cell, at) => [columns[at], cell])),
  }));
}
