import { and, eq, sql } from 'drizzle-orm';
import { MARTS } from '../../db/marts.js';
import { orm, type Client, type Pool } from '../../db/pool.js';
import { kindState } from '../../db/schema/pipeline.js';
import { run as runTable } from '../../db/schema/runs.js';
import { KINDS } from '../../kinds/registry.js';
import { sumOf } from '../../normalize/sum.js';
import { clearBuckets, storeBuckets } from '../blocking-index.js';
import { IncrementalRun } from '../incremental-run.js';
import { kindReport } from '../kind-report.js';
import { storeModel } from '../models.js';
import type { KindPlan, Run, RunPlan } from '../plan.js';
import type { RunReport } from '../report.js';
import { sourceReport, type BatchStats } from '../source-stats.js';
import { censusOfRun } from '../whole/census.js';
import { WholeRun } from '../whole/whole-run.js';
import { deferIndexes, restoreIndexes } from './deferred-indexes.js';
import { holdReasons } from './gates.js';
import { mint, withIds } from './identified.js';
import { openVersion, withPublishLock } from './lock.js';
import { Publication, searchTablesOf, SHARED_TABLES, tablesOf } from './publication.js';
import type { ResolvedKind, Summary } from './resolved.js';

/** From this many rewritten rows, the planner's statistics are renewed at once rather than left to autovacuum. */
const ROWS_WORTH_ANALYZING = 10_000;

/** For progress: the part of a large publish that goes to writing, and not to building indexes. */
const WRITING_SHARE = 0.7;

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
  if (plan.chunks.length > 0 && !run.dry_run) {
    const census = await censusOfRun(pool, run.id, plan);
    await prepareForLoading(
      pool,
      census.flatMap(({ stats }) => stats),
    );
  }
  try {
    const searchTables = await withPublishLock(pool, (client) => decide(client, publishing));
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

async function decide(client: Client, publishing: Publishing): Promise<string[]> {
  const { run, plan, threads } = publishing;
  const stillRunning = and(eq(runTable.id, run.id), eq(runTable.status, 'running'));
  if ((await orm(client).$count(runTable, stillRunning)) === 0) throw new RunEnded();

  const [whole, incremental] = [new WholeRun(client, run.id, plan, threads), new IncrementalRun(client, plan, threads)];
  const stats = await (plan.kinds.some((kind) => kind.wholeBecause) ? whole : incremental).stats();
  const report: RunReport = { sources: [], kinds: [], hold_reasons: [] };
  for (const [id, name] of Object.entries(plan.sourceNames)) {
    const source = sourceReport(name, plan.marks[Number(id)]?.rows ?? 0, stats);
    if (source.rows > 0) report.sources.push(source);
  }
  const results: ResolvedKind[] = [];
  for (const kindPlan of plan.kinds) {
    const resolved = await (kindPlan.wholeBecause ? whole : incremental).resolved(kindPlan);
    if (!resolved?.summaries.some(({ mentions, assigned }) => mentions + assigned > 0)) continue;
    const wholeBecause = kindPlan.wholeBecause ?? (resolved.whole ? 'much of this kind changed since training' : null);
    const ofKind = kindReport(resolved, wholeBecause);
    results.push(resolved);
    report.kinds.push(ofKind);
    report.hold_reasons.push(...(await holdReasons(client, resolved, ofKind, plan.settings, kindPlan.onlyAdds)));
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
async function write(client: Client, publishing: Publishing, results: ResolvedKind[], report: RunReport) {
  const { run, plan, progress } = publishing;
  // Before any write, while a table whose indexes are deferred is still quick to search.
  const minted: Uint32Array[][] = [];
  for (const { kind, summaries } of results)
    minted.push(
      await mint(
        client,
        kind,
        summaries.map(({ founders }) => founders),
      ),
    );

  const publication = new Publication(client, await openVersion(client, run.requested_by, run.id), plan.settings);
  const total = sumOf(results, ({ summaries }) => mentionsIn(summaries));
  const searchTables: string[] = [];
  const rewritten = new Set<string>();
  let done = 0;
  for (const [at, resolved] of results.entries()) {
    const { kind, whole, summaries } = resolved;
    const onRows = (handled: number) => progress((WRITING_SHARE * (done + handled)) / (total || 1));
    const { updated, rows } = await publication.write(kind, whole, identifiedShares(resolved, minted[at]), onRows);
    if (whole) await clearBuckets(client, kind.name);
    for (const stretch of summaries.keys()) await storeBuckets(client, kind.name, await resolved.buckets(stretch));
    report.kinds[at].updated = updated;
    done += mentionsIn(summaries);
    if (rows < ROWS_WORTH_ANALYZING) continue;
    searchTables.push(...searchTablesOf(kind));
    for (const table of [...tablesOf(kind), ...SHARED_TABLES]) rewritten.add(table);
  }
  for (const kindPlan of plan.kinds) {
    await saveState(client, publishing, kindPlan, results.find(({ kind }) => kind.name === kindPlan.kind)?.summaries);
  }
  await restoreIndexes(client);
  if (rewritten.size > 0) await client.query(`analyze ${[...rewritten].join()}`);
  await publication.finish();
  return searchTables;
}

const mentionsIn = (summaries: readonly Summary[]): number => sumOf(summaries, ({ mentions }) => mentions);

async function* identifiedShares(resolved: ResolvedKind, minted: Uint32Array[]) {
  for (const [at, ids] of minted.entries()) {
    const { outcome, claims } = await resolved.share(at);
    yield withIds(outcome, claims, ids);
  }
}

async function saveState(client: Client, { run, plan }: Publishing, kindPlan: KindPlan, summaries: Summary[] = []) {
  const { kind } = kindPlan;
  const seen = { marks: plan.marks, settings: kindPlan.settingsDigest };
  const model = summaries.find((summary) => summary.model)?.model;
  const training = model && {
    model_id: await storeModel(client, kind, run.id, model),
    mentions_at_training: mentionsIn(summaries),
    mentions_changed_since: 0,
  };
  const changed = sumOf(summaries, (summary) => summary.changed);
  const drift = { mentions_changed_since: sql`${kindState.mentions_changed_since} + ${changed}` };
  await orm(client)
    .insert(kindState)
    .values({ kind, mentions_at_training: 0, mentions_changed_since: 0, ...seen, ...training })
    .onConflictDoUpdate({ target: kindState.kind, set: { ...seen, ...(training || drift) } });
}
