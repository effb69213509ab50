import { Argument, Option } from 'commander';
import type { Pool } from '../../db/pool.js';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import { counted } from '../../normalize/thousands.js';
import { EXPORT_NAMES, type ExportName } from '../../search/exports/names.js';
import { withDatabase, type Commands } from '../command.js';
import { note, progress } from '../output.js';

interface ExportFlags {
  kind: KindName;
  out?: string;
  table?: string;
}

export const exportCommands: Commands = (program) => {
  program
    .command('export')
    .description('write what is served as CSV: the graph of records and ids, the golden table, or link scores')
    .addArgument(new Argument('<export>').choices(EXPORT_NAMES))
    .addOption(new Option('--kind <kind>').choices(KIND_NAMES).default('person'))
    .option('--out <file>', 'default: stdout')
    .addOption(new Option('--table <name>', 'write to this table of the database instead').conflicts('out'))
    .action((name: ExportName, flags: ExportFlags) =>
      withDatabase(async (pool) => {
        const rows = await (flags.table === undefined
          ? toFile(pool, name, flags)
          : toTable(pool, name, flags.kind, flags.table));
        note(
          `${counted(rows, 'row')} written to ${flags.table ?? (flags.out === '-' ? undefined : flags.out) ?? 'stdout'}`,
        );
      }),
    );
};

async function toFile(pool: Pool, name: ExportName, { kind, out }: ExportFlags): Promise<number> {
  const { exportCsv } = await import('../../search/exports/csv.js');
  const { writeResult } = await import('../write-result.js');
  let [rows, bytes] = [0, 0];
  async function* withProgress() {
    rows = yield* exportCsv(pool, name, kind, (length) => progress(`${Math.round((bytes += length) / 2 ** 20)} MB`));
  }
  await writeResult(out, withProgress());
  return rows;
}

async function toTable(pool: Pool, name: ExportName, kind: KindName, table: string): Promise<number> {
  const { exportTable } = await import('../../search/exports/table.js');
  return (await exportTable(pool, name, kind, table)).rows;
}
