import { Option } from 'commander';
import type { Pool } from '../../db/pool.js';
import type { FileOptions } from '../../ingest/files.js';
import type { ImportOptions, ImportSummary } from '../../ingest/load/request.js';
import { UserError } from '../../normalize/errors.js';
import { cliActor, withDatabase, type Commands } from '../command.js';
import { describeImport } from '../import-report.js';
import { note, print, progress } from '../output.js';

interface Flags extends FileOptions {
  replace?: boolean;
  append?: boolean;
  dryRun?: boolean;
  table?: string;
  from?: string;
  json?: boolean;
}

export const importCommands: Commands = (program) => {
  program
    .command('import')
    .description('Load files, or a PostgreSQL table, into bronze')
    .argument('[files...]', 'CSV, TSV, pipes, JSON Lines or xlsx; gzipped or zipped too')
    .option(
      '--source <name>',
      "the source that all the files belong to (default: each file's name up to the first dot)",
    )
    .option('--config <file>', 'a source config (default: NAME.source.json beside the file)')
    .option('--preset <name>', 'a known layout; `namesake source presets` lists them')
    .option(
      '--kind <kind>',
      'only this kind, which files with no config are taken to be: person, organization, address, jurisdiction, bill or meeting',
    )
    .addOption(new Option('--replace', "a new snapshot: retire the source's rows that it lacks").conflicts('append'))
    .option('--append', 'more rows; a key that is already there is an update')
    .option('--dry-run', 'show the mapping and what would change, and store nothing')
    .option('--table <name>', 'load a table or view instead of files')
    .option('--from <url>', "the PostgreSQL database that holds --table (default: Namesake's own)")
    .option('--json', 'print one JSON summary a line')
    .action(async (files: string[], flags: Flags) => {
      if (files.length > 0 === Boolean(flags.table)) throw new UserError('Name the files to import, or else a --table');
      if (flags.from && !flags.table) throw new UserError('--from needs --table');
      const options: ImportOptions = {
        mode: flags.replace ? 'replace' : flags.append ? 'append' : undefined,
        dryRun: flags.dryRun,
        importer: cliActor(),
        onProgress: ({ source, rows, share }) =>
          progress(`${source}: ${rows.toLocaleString('en-US')} rows, ${Math.floor(100 * share)}%`),
      };
      const onImported = (summary: ImportSummary) =>
        print(flags.json ? JSON.stringify(summary) : describeImport(summary));
      const { importFiles } = await import('../../ingest/load/import.js');
      await withDatabase(async (pool) => {
        if (flags.table) onImported(await importFromDatabase(pool, flags.table, flags, options));
        else await importFiles(pool, files, { ...flags, ...options, onImported, onSkipped: note });
      });
      if (!flags.dryRun && !flags.json) note('`namesake run` resolves and publishes what was loaded.');
    });
};

async function importFromDatabase(
  pool: Pool,
  table: string,
  flags: Flags,
  options: ImportOptions,
): Promise<ImportSummary> {
  const { createPool } = await import('../../db/pool.js');
  const { readConfigFile } = await import('../../ingest/config.js');
  const { overridesOf } = await import('../../ingest/files.js');
  const { importTable, sourceNameOfTable } = await import('../../ingest/load/import-table.js');
  const config = flags.config ? await readConfigFile(flags.config) : undefined;
  const name = flags.source ?? sourceNameOfTable(table);
  const from = flags.from ? createPool(flags.from, 1) : undefined;
  try {
    return await importTable(pool, { ...options, name, table, from, config, overrides: overridesOf(flags) });
  } finally {
    await from?.end();
  }
}
