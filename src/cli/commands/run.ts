import { Option } from 'commander';
import type { Pool } from '../../db/pool.js';
import type { Run } from '../../jobs/runs.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import { UserError } from '../../normalize/errors.js';
import { cliActor, type Commands, exitSoon, numberBetween, stopSignal, withDatabase } from '../command.js';
import { formatTable, note, print, printJson } from '../output.js';
import { describeRun } from '../run-report.js';

const EXIT_HELD = 3;

interface Output {
  json?: boolean;
  wait?: boolean;
}

const runs = () => import('../../jobs/runs.js');
const runId = (text: string) => Math.floor(numberBetween(1, 2 ** 31 - 1)(text));
const show = (run: Run, { json }: Output) => (json ? printJson(run) : print(describeRun(run)));

async function queueAndReport(flags: Output, queue: (pool: Pool) => Promise<Run>): Promise<void> {
  const run = await withDatabase(async (pool, environment) => {
    const { followRun } = await import('../follow-run.js');
    const stop = stopSignal();
    const queued = await queue(pool);
    return flags.wait ? followRun(pool, environment, queued.id, stop) : queued;
  });
  if (run.status === 'failed' || run.status === 'cancelled') throw new UserError(describeRun({ ...run, report: null }));
  show(run, flags);
  if (run.status === 'held') process.exitCode = EXIT_HELD;
  exitSoon();
}

export const runCommands: Commands = (program) => {
  program
    .command('run')
    .description('Conform, resolve and publish what has changed, and wait. Exits 3 if the run is held')
    .option('--full', 'resolve every record and train again')
    .option('--dry-run', 'report what would change, and publish nothing')
    .addOption(new Option('--kind <kind>', 'resolve only this kind').choices(KIND_NAMES))
    .option('--no-wait', 'only queue it, for a worker')
    .option('--json', 'print the run as JSON')
    .action((flags: Output & { full?: boolean; dryRun?: boolean; kind?: string }) =>
      queueAndReport(flags, async (pool) => {
        const options = { full: Boolean(flags.full), dry_run: Boolean(flags.dryRun), kind: flags.kind };
        const { run, joined } = await (await runs()).requestRun(pool, options, cliActor());
        if (joined) note(`Run ${run.id} is already ${run.status}, and covers this.`);
        return run;
      }),
    );

  const command = program.command('runs').description('List, show, cancel and approve runs');
  command
    .command('list', { isDefault: true })
    .description('List the latest runs')
    .action(() =>
      withDatabase(async (pool) => {
        const latest = await (await runs()).listRuns(pool, { limit: 20 });
        const rows = latest.map(({ id, status, stage, full, dry_run, requested_by, created_at, reason }) => ({
          id: `${id}`,
          status,
          stage,
          full,
          dry_run,
          requested_by,
          created_at,
          reason,
        }));
        print(formatTable(rows) || 'There have been no runs.');
      }),
    );
  command
    .command('show')
    .description("Show a run's report")
    .argument('<id>', 'the run', runId)
    .option('--json', 'print the run as JSON')
    .action((id: number, flags: Output) =>
      withDatabase(async (pool) => show(await (await runs()).getRun(pool, id), flags)),
    );
  command
    .command('cancel')
    .description('Cancel a queued, running or held run')
    .argument('<id>', 'the run', runId)
    .action((id: number) =>
      withDatabase(async (pool) =>
        show({ ...(await (await runs()).cancelRun(pool, id, cliActor())), report: null }, {}),
      ),
    );
  command
    .command('approve')
    .description('Publish a held run, and wait')
    .argument('<id>', 'the run', runId)
    .option('--no-wait', 'only queue it, for a worker')
    .option('--json', 'print the run as JSON')
    .action((id: number, flags: Output) =>
      queueAndReport(flags, async (pool) => (await runs()).approveRun(pool, id, cliActor())),
    );
};
