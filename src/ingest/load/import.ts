import { createHash } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { inTransaction, orm, type Client, type Pool } from '../../db/pool.js';
import { load } from '../../db/schema/bronze.js';
import { UserError } from '../../normalize/errors.js';
import { checkSourceName, type SourceConfig } from '../config.js';
import { sourcesOfFiles, withInputs, type FileOptions } from '../files.js';
import { planLoad, type Plan } from '../plan.js';
import type { Input } from '../read/input.js';
import { Reading } from '../records.js';
import { settingsOf } from '../source.js';
import { readSummarySchema, showMapping, summarize } from '../summary.js';
import { changesSchema, createIncoming, INCOMING, mergeIncoming, NO_CHANGES, type Changes } from './merge.js';
import { nextSource } from './next-source.js';
import {
  currentLoads,
  latestHeader,
  lockOrCreateSource,
  needsReload,
  presentSources,
  saveSource,
  type StoredSource,
} from './stored-source.js';
import { attachTransactions, createTransactionTable, retireAmended } from './transactions.js';
import { writeRows } from './write-rows.js';

/** A run often follows at once, before autovacuum has told the planner of the new rows. */
const ANALYZE_FROM_ROWS = 5_000;

export interface ImportOptions {
  /** How a source that already has rows takes these: as a new snapshot, or as more rows. */
  mode?: 'replace' | 'append';
  dryRun?: boolean;
  importer: string;
  onProgress?: (progress: { source: string; rows: number; share: number }) => void;
}

export interface ImportRequest extends ImportOptions {
  name: string;
  inputs: Input[];
  config?: SourceConfig;
  overrides?: SourceConfig;
}

export const importSummarySchema = readSummarySchema.extend({
  status: z.enum(['loaded', 'already_loaded']),
  dry_run: z.boolean(),
  load_id: z.int().nullable(),
  config_changed: z.boolean().describe('The next run conforms all of the source again.'),
  ...changesSchema.shape,
});
export type ImportSummary = z.infer<typeof importSummarySchema>;

/** Loads each source among the files, whole or not at all, and stops at the first that fails. */
export async function importFiles(
  pool: Pool,
  paths: readonly string[],
  options: ImportOptions & FileOptions & { onImported?: (summary: ImportSummary) => void },
): Promise<ImportSummary[]> {
  const sources = await sourcesOfFiles(paths, options);
  // A misspelt name among the files is found before any is loaded.
  return withInputs(
    sources.flatMap((source) => source.paths),
    async (inputs) => {
      const summaries: ImportSummary[] = [];
      let taken = 0;
      for (const { name, paths: own, config, overrides } of sources) {
        const request = { ...options, name, config, overrides, inputs: inputs.slice(taken, (taken += own.length)) };
        const summary = await importSource(pool, request);
        options.onImported?.(summary);
        summaries.push(summary);
      }
      return summaries;
    },
  );
}

export async function importSource(pool: Pool, request: ImportRequest): Promise<ImportSummary> {
  checkSourceName(request.name);
  const digests = await Promise.all(request.inputs.map(digestOf));
  return inTransaction(pool, async (client) => {
    await client.query('savepoint untouched');
    const summary = await importLocked(client, await lockOrCreateSource(client, request.name), request, digests);
    if (!request.dryRun) return summary;
    await client.query('rollback to savepoint untouched');
    return { ...summary, dry_run: true, load_id: null };
  });
}

async function digestOf(input: Input): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of input.read()) hash.update(chunk);
  return hash.digest('hex');
}

async function importLocked(
  client: Client,
  stored: StoredSource,
  request: ImportRequest,
  digests: string[],
): Promise<ImportSummary> {
  const { name, mode } = request;
  const isNew = stored.removed_at !== null;
  const sources = await presentSources(client);
  const earlierHeader = await latestHeader(client, stored.id);
  const known = nextSource(name, stored, request, sources);

  if (!isNew) {
    const mustReload = needsReload(stored, { ...known, inferred: stored.inferred }, earlierHeader);
    if (mustReload && mode !== 'replace') {
      throw new UserError(
        `The config changes how the rows of "${name}" are read or keyed, so it needs --replace`,
        'conflict',
      );
    }
    if (
      !mustReload &&
      isAlreadyLoaded(await currentLoads(client, stored.id), digests, mode, settingsOf(stored).transactions)
    ) {
      const plan = await planLoad({ ...known, inferred: { ...stored.inferred, ...known.inferred } }, request.inputs);
      return {
        ...NO_CHANGES,
        ...{
          source: name,
          files: request.inputs.map((input) => input.name),
          mapping: showMapping(plan.source, plan.header),
        },
        ...{ rows: 0, records: 0, rejected: 0, shared_key_rows: 0, first_rejects: [], warnings: [] },
        ...{ status: 'already_loaded', dry_run: false, load_id: null },
        config_changed: await saveSource(client, stored, plan.source),
      };
    }
    if (!mode) {
      throw new UserError(
        `The source "${name}" already has other rows. Use --replace for a new snapshot, or --append for more rows`,
        'conflict',
      );
    }
  }

  const plan = await planLoad(known, request.inputs, { earlierHeader, keepsKey: mode === 'append' });
  const awaited = (plan.source.config.links ?? []).flatMap((link) =>
    'source' in link && !sources.some((other) => other.name === link.source) && link.source !== name
      ? [link.source]
      : [],
  );
  plan.warnings.push(...awaited.map((other) => `It links to the source "${other}", which is not loaded yet.`));
  return writeLoad(client, stored, plan, request, digests);
}

function isAlreadyLoaded(
  loads: { mode: string; digests: string[] }[],
  digests: string[],
  mode: ImportOptions['mode'],
  isTransactions: boolean,
): boolean {
  const [latest] = loads;
  if (mode === 'replace') return loads.length === 1 && latest.digests.toSorted().join() === digests.toSorted().join();
  // An older file that is appended again sets its rows back, if later loads changed them.
  const loaded = mode === 'append' && !isTransactions ? latest.digests : loads.flatMap((each) => each.digests);
  return digests.every((digest) => loaded.includes(digest));
}

async function writeLoad(
  client: Client,
  stored: StoredSource,
  plan: Plan,
  request: ImportRequest,
  digests: string[],
): Promise<ImportSummary> {
  const isNew = stored.removed_at !== null;
  const isSnapshot = isNew || request.mode === 'replace';
  const sourceId = stored.id;
  const files = request.inputs.map((input) => input.name);
  const [{ id: loadId }] = await orm(client)
    .insert(load)
    .values({
      source_id: sourceId,
      mode: isSnapshot ? 'snapshot' : 'append',
      header: plan.header,
      files,
      digests,
      importer: request.importer,
    })
    .returning({ id: load.id });
  const hasTransactions = settingsOf(plan.source).transactions;

  await client.query('savepoint unread');
  const reading = await Reading.run(plan, async (pass) => {
    await client.query('rollback to savepoint unread');
    if (!isNew) await createIncoming(client);
    const transactions = hasTransactions ? await createTransactionTable(client, sourceId, loadId) : undefined;
    const records = pass.read((share) => request.onProgress?.({ source: stored.name, rows: pass.rows, share }));
    await writeRows(client, { sourceId, loadId, records: isNew ? 'bronze_record' : INCOMING, transactions }, records);
    return pass;
  });
  const read = summarize(reading);

  const changes: Changes = isNew
    ? { ...NO_CHANGES, added: read.records }
    : await mergeIncoming(client, { sourceId, loadId, records: read.records, isSnapshot });
  if (hasTransactions) await attachTransactions(client, loadId);
  if (hasTransactions && !isSnapshot) changes.retired += await retireAmended(client, sourceId, loadId);
  if (changes.added + changes.updated >= ANALYZE_FROM_ROWS) {
    await client.query('analyze (skip_locked) bronze_record (id, source_id, load_id, retired_by_load_id, source_pk)');
  }

  const config_changed = (await saveSource(client, stored, reading.source())) && !isNew;
  const summary: ImportSummary = {
    ...read,
    ...changes,
    status: 'loaded',
    dry_run: false,
    load_id: loadId,
    config_changed,
  };
  await orm(client)
    .update(load)
    .set({ added: changes.added + changes.updated, retired: changes.retired + changes.updated, summary })
    .where(eq(load.id, loadId));
  return summary;
}
