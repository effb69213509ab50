import { eq } from 'drizzle-orm';
import { orm, type Client } from '../../db/pool.js';
import { load } from '../../db/schema/bronze.js';
import { counted } from '../../normalize/thousands.js';
import type { Plan } from '../plan.js';
import { Reading } from '../records.js';
import { settingsOf } from '../source.js';
import { summarize } from '../summary.js';
import { keysWithSeveralNames } from './conflicts.js';
import { createIncoming, INCOMING, mergeIncoming, NO_CHANGES } from './merge.js';
import type { ImportRequest, ImportSummary } from './request.js';
import { saveSource, type StoredSource } from './stored-source.js';
import { restoreZeros } from './stored-keys.js';
import { attachTransactions, createTransactionTable, retireAmended } from './transactions.js';
import { writeRows } from './write-rows.js';

/** A run often follows at once, before autovacuum has told the planner of the new rows. */
const ANALYZE_FROM_ROWS = 5_000;
const ANALYZE = 'analyze (skip_locked) bronze_record (id, source_id, load_id, retired_by_load_id, source_pk)';

/** Stores a load in the caller's transaction. A source's first rows go straight to bronze; later ones are merged in. */
export async function writeLoad(
  client: Client,
  stored: StoredSource,
  plan: Plan,
  request: ImportRequest,
  digests: string[],
): Promise<ImportSummary> {
  const { importer, dryRun, inputs, onProgress } = request;
  const isNew = stored.removed_at !== null;
  const isSnapshot = isNew || request.mode === 'replace';
  const hasTransactions = settingsOf(plan.source).transactions;
  const sourceId = stored.id;
  const files = inputs.map((input) => input.name);
  const mode = isSnapshot ? 'snapshot' : 'append';
  const [{ loadId }] = await orm(client)
    .insert(load)
    .values({ source_id: sourceId, mode, header: plan.header, files, digests, importer })
    .returning({ loadId: load.id });

  const table = isNew && !dryRun ? 'bronze_record' : INCOMING;
  await client.query('savepoint unread');
  const reading = await Reading.run(plan, async (pass) => {
    await client.query('rollback to savepoint unread');
    if (table === INCOMING) await createIncoming(client);
    const transactions = hasTransactions ? await createTransactionTable(client, sourceId, loadId) : undefined;
    const records = pass.read((share) => onProgress?.({ source: stored.name, rows: pass.rows, share }));
    await writeRows(client, { sourceId, loadId, records: table, transactions }, records);
    return pass;
  });
  const read = summarize(reading);
  const conflicts = read.shared_key_rows > 0 ? await keysWithSeveralNames(client, table, loadId, plan) : undefined;

  if (!isNew) await client.query(`analyze ${INCOMING} (source_pk)`);
  const mayLackZeros = !isNew && !hasTransactions && !request.hasExactKeys && read.mapping.key !== null;
  const restored = mayLackZeros ? await restoreZeros(client, sourceId) : 0;
  if (restored > 0)
    read.warnings.push(`The leading zeros of stored keys were put back in ${counted(restored, 'row')}.`);

  const changes = isNew
    ? { ...NO_CHANGES, added: read.records }
    : await mergeIncoming(client, { sourceId, loadId, records: read.records, isSnapshot });
  if (hasTransactions) await attachTransactions(client, loadId);
  if (hasTransactions && !isSnapshot) changes.retired += await retireAmended(client, sourceId, loadId);
  const added = changes.added + changes.updated;
  if (added >= ANALYZE_FROM_ROWS && !dryRun) await client.query(ANALYZE);

  const summary: ImportSummary = {
    ...read,
    ...changes,
    warnings: [...read.warnings, ...(conflicts ? [conflicts.warning] : [])],
    conflicting_keys: conflicts?.count ?? 0,
    status: 'loaded',
    dry_run: false,
    load_id: loadId,
    config_changed: (await saveSource(client, stored, reading.source())) && !isNew,
  };
  const retired = changes.retired + changes.updated;
  await orm(client).update(load).set({ added, retired, summary }).where(eq(load.id, loadId));
  return summary;
}
