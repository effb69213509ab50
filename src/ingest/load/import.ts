import { createHash } from 'node:crypto';
import { inTransaction, type Client, type Pool } from '../../db/pool.js';
import { UserError } from '../../normalize/errors.js';
import { checkSourceName } from '../config.js';
import { sourcesOfFiles, withInputs, type FileOptions } from '../files.js';
import { planLoad, type Source } from '../plan.js';
import type { Input } from '../read/input.js';
import { settingsOf } from '../source.js';
import { summarizeUnread } from '../summary.js';
import { NO_CHANGES } from './merge.js';
import { nextSource } from './next-source.js';
import type { ImportOptions, ImportRequest, ImportSummary } from './request.js';
import { holdsRespelledKeys } from './stored-keys.js';
import {
  currentLoads,
  latestHeader,
  lockOrCreateSource,
  needsReload,
  presentSources,
  saveSource,
  type StoredSource,
} from './stored-source.js';
import { writeLoad } from './write-load.js';

/** Loads each source among the files, whole or not at all, and stops at the first that fails. */
export async function importFiles(
  pool: Pool,
  paths: readonly string[],
  options: ImportOptions & FileOptions & { onImported?: (summary: ImportSummary) => void },
): Promise<ImportSummary[]> {
  const sources = await sourcesOfFiles(paths, options);
  // All are opened first, so that a misspelt name is found before any is loaded.
  const allPaths = sources.flatMap((source) => source.paths);
  return withInputs(allPaths, async (opened) => {
    const summaries: ImportSummary[] = [];
    for (const { name, paths: own, config, overrides } of sources) {
      const inputs = own.map((path) => opened[allPaths.indexOf(path)]);
      const summary = await importSource(pool, { ...options, name, config, overrides, inputs });
      options.onImported?.(summary);
      summaries.push(summary);
    }
    return summaries;
  });
}

export async function importSource(pool: Pool, request: ImportRequest): Promise<ImportSummary> {
  checkSourceName(request.name);
  return inTransaction(pool, async (client) => {
    await client.query('savepoint untouched');
    const summary = await importLocked(client, request);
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

async function importLocked(client: Client, request: ImportRequest): Promise<ImportSummary> {
  const { name, mode, inputs } = request;
  // Not before they are needed: a file that its first lines condemn is then not read to its end.
  let hashing: Promise<string[]> | undefined;
  const digests = () => (hashing ??= Promise.all(inputs.map(digestOf)));
  const stored = await lockOrCreateSource(client, name);
  const sources = await presentSources(client);
  const earlierHeader = await latestHeader(client, stored.id);
  const known = nextSource(name, stored, request, sources);

  if (stored.removed_at === null) {
    const asBefore = { ...known, inferred: { ...stored.inferred, ...known.inferred } };
    if (needsReload(stored, asBefore, earlierHeader)) {
      if (mode !== 'replace')
        refuse(`The config changes how the rows of "${name}" are read or keyed, so it needs --replace`);
    } else if (await isLoaded(client, stored, await digests(), mode)) {
      const plan = await planLoad(asBefore, inputs);
      const config_changed = await saveSource(client, stored, plan.source);
      const nothingNew = { ...summarizeUnread(plan), ...NO_CHANGES, conflicting_keys: 0 };
      return { ...nothingNew, status: 'already_loaded', dry_run: false, load_id: null, config_changed };
    }
    if (!mode)
      refuse(
        `The source "${name}" already has other rows. Use --replace for a new snapshot, or --append for more rows`,
      );
  }

  const plan = await planLoad(known, inputs, {
    earlierHeader,
    keepsKey: mode === 'append',
    takesKeysAsTyped: async () => request.hasExactKeys ?? holdsRespelledKeys(client, stored.id),
  });
  plan.warnings.push(...linksToNothing(plan.source, sources));
  return writeLoad(client, stored, plan, request, await digests());
}

function refuse(message: string): never {
  throw new UserError(message, 'conflict');
}

async function isLoaded(client: Client, stored: StoredSource, digests: string[], mode: ImportOptions['mode']) {
  const loads = await currentLoads(client, stored.id);
  const [latest] = loads;
  if (mode === 'replace') return loads.length === 1 && latest.digests.toSorted().join() === digests.toSorted().join();
  // An older file that is appended again sets its rows back, if later loads changed them.
  const onlyLatest = mode === 'append' && !settingsOf(stored).transactions;
  const loaded = onlyLatest ? latest.digests : loads.flatMap((each) => each.digests);
  return digests.every((digest) => loaded.includes(digest));
}

function linksToNothing(source: Source, others: Source[]): string[] {
  const present = new Set([source, ...others].map(({ name }) => name));
  return (source.config.links ?? []).flatMap((link) =>
    'source' in link && !present.has(link.source)
      ? [`It links to the source "${link.source}", which is not loaded yet.`]
      : [],
  );
}
