import { and, eq, sql } from 'drizzle-orm';
import { MARTS } from '../../db/marts.js';
import { orm, type Client, type Pool } from '../../db/pool.js';
import { kindState } from '../../db/schema/pipeline.js';
import { run as runTable } from '../../db/schema/runs.js';
import { KINDS } from '../../kinds/registry.js';
import { sumOf } from '../../normalize/sum.js';
import { bucketsOf, storeBuckets } from '../blocking-index.js';
import { kindReport } from '../kind-report.js';
import { storeModel } from '../models.js';
import type { Outcome } from '../outcome.js';
import type { KindPlan, Run, RunPlan } from '../plan.js';
import type { RunReport } from '../report.js';
import { RunWork } from '../run-work.js';
import { sourceReport, type BatchStats } from '../source-stats.js';
import { deferIndexes, restoreIndexes, startRestoringIndexes } from './deferred-indexes.js';
import { holdReasons } from './gates.js';
import { withIds, type Identified } from './identified.js';
import { openVersion, withPublishLock } from './lock.js';
import { Publication, searchTablesOf, SHARED_TABLES, tablesOf } from './publication.js';

/** From this many rewritten rows, the planner's statistics are renewed at once rather than left to autovacuum. */
const ROWS_WORTH_ANALYZING = 10_000;

/** For progress: the part of a large publish that goes to writing, and the part of that which goes to the mart. */
const [WRITING_SHARE, MART_SHARE] = [0.7, 0.65];

class RunEnded extends Error {}

export interface Publishing {
  pool: Pool;
  run: Run;
  plan: RunPlan;
  threads: number;
  progress: (share: number) => void;
}

/** Ends a run: serves all of its outcomes in one transaction, or holds it, or only reports if it is a dry run. */
export async function publishRun(publishing: Publishing): Promise<void> {
  const { pool, run, plan } = publishing;
  const stats = plan.chunks.length > 0 ? await new RunWork(pool, run.id, plan, 1).stats() : undefined;
  if (stats && !run.dry_run) await prepareForLoading(pool, stats);
  try {
    const searchTables = await withPublishLock(pool, (client) => decide(client, publishing, stats));
    // Searches read from the index alone only where a vacuum has marked the table's pages.
    if (searchTables.length > 0) await pool.query(`vacuum (skip_locked) ${searchTables.join()}`);
  } catch (error) {
    if (!(error instanceof RunEnded)) throw error;
  }
}

async function prepareForLoading(pool: Pool, stats: BatchStats[]): Promise<void> {
  const counts = stats.flatMap((batch) => batch.kinds);
  const mentions = (kind?: string) =>
    sumOf(counts, (count) => (count.kind === (kind ?? count.kind) ? count.mentions : 0));
  for (const kind of Object.values(KINDS))
    await deferIndexes(pool, tablesOf(kind), MARTS[kind.name].name, mentions(kind.name));
  await deferIndexes(pool, SHARED_TABLES, 'assignment', mentions());
}

async function decide(client: Client, publishing: Publishing, chunkStats?: BatchStats[]): Promise<string[]> {
  const { run, plan, threads } = publishing;
  const stillRunning = and(eq(runTable.id, run.id), eq(runTable.status, 'running'));
  if ((await orm(client).$count(runTable, stillRunning)) === 0) throw new RunEnded();

  const work = new RunWork(client, run.id, plan, threads);
  const stats = chunkStats ?? (await work.stats());
  const report: RunReport = { sources: [], kinds: [], hold_reasons: [] };
  for (const [id, name] of Object.entries(plan.sourceNames)) {
    const source = sourceReport(name, plan.marks[Number(id)]?.rows ?? 0, stats);
    if (source.rows > 0) report.sources.push(source);
  }
  const results: Identified[] = [];
  for (const kindPlan of plan.kinds) {
    const outcome = await work.outcome(kindPlan);
    if (!outcome || outcome.mentions.table.size + outcome.retired.table.size === 0) continue;
    const identified = await withIds(client, outcome);
    const wholeBecause = kindPlan.wholeBecause ?? (outcome.whole ? 'much of this kind changed since training' : null);
    results.push(identified);
    report.kinds.push(kindReport(identified, wholeBecause));
    report.hold_reasons.push(...(await holdReasons(client, identified, plan.settings, kindPlan.onlyAdds)));
  }

  const held = report.hold_reasons.length > 0 && !run.approved_by && !run.dry_run;
  const searchTables = held || run.dry_run ? [] : await write(client, publishing, results, report);
  await restoreIndexes(client);
  // The fence: a run that was cancelled, or finished by another worker, commits nothing.
  const ended = await orm(client)
    .update(runTable)
    .set({
      status: held ? 'held' : 'succeeded',
      reason: held ? report.hold_reasons.join('; ') : null,
      report,
      progress: 1,
      finished_at: new Date(),
    })
    .where(stillRunning);
  if (ended.rowCount === 0) throw new RunEnded();
  return searchTables;
}

/** Gives the search tables that changed enough to need a vacuum. */
async function write(client: Client, publishing: Publishing, results: Identified[], report: RunReport) {
  const { run, plan, progress } = publishing;
  const publication = new Publication(client, await openVersion(client, run.requested_by, run.id), plan.settings);
  const total = sumOf(results, ({ outcome }) => outcome.mentions.table.size);

  const searchTables: string[] = [];
  const rewritten = new Set<string>();
  let done = 0;
  for (const [at, identified] of results.entries()) {
    const { kind, mentions } = identified.outcome;
    const reach = (share: number) => progress((WRITING_SHARE * (done + share * mentions.table.size)) / (total || 1));
    const { updatedIds, rowsWritten } = await publication.write(identified, (share) => reach(MART_SHARE * share));
    report.kinds[at].updated = updatedIds.length;
    reach(1);
    done += mentions.table.size;
    if (rowsWritten < ROWS_WORTH_ANALYZING) continue;
    searchTables.push(...searchTablesOf(kind));
    for (const table of [...tablesOf(kind), ...SHARED_TABLES]) rewritten.add(table);
  }
  for (const kindPlan of plan.kinds) {
    const outcome = results.find((result) => result.outcome.kind.name === kindPlan.kind)?.outcome;
    await saveState(client, publishing, kindPlan, outcome);
  }
  // PostgreSQL builds indexes on one core while the blocking keys are made on another.
  const { built } = await startRestoringIndexes(client);
  const buckets = results.map(({ outcome }) => bucketsOf(outcome));
  await built;
  for (const ofKind of buckets) await storeBuckets(client, ofKind);
  if (rewritten.size > 0) await client.query(`analyze ${[...rewritten].join()}`);
  await publication.finish();
  return searchTables;
}

async function saveState(client: Client, { run, plan }: Publishing, kindPlan: KindPlan, outcome?: Outcome) {
  const { kind } = kindPlan;
  const seen = { marks: plan.marks, settings: kindPlan.settingsDigest };
  const training = outcome?.trained && {
    model_id: await storeModel(client, kind, run.id, outcome.resolution.model),
    mentions_at_training: outcome.mentions.table.size,
    mentions_changed_since: 0,
  };
  const changed = (outcome?.added?.table.size ?? 0) + (outcome?.retired.table.size ?? 0);
  const drift = { mentions_changed_since: sql`${kindState.mentions_changed_since} + ${changed}` };
  await orm(client)
    .insert(kindState)
    .values({ kind, mentions_at_training: 0, mentions_changed_since: 0, ...seen, ...training })
    .onConflictDoUpdate({ target: kindState.kind, set: { ...seen, ...(training || drift) } });
}
