import { cliActor, type Commands, withDatabase } from '../command.js';
import { formatTable, note, print } from '../output.js';

const schedules = () => import('../../jobs/schedule.js');

export const scheduleCommands: Commands = (program) => {
  const command = program.command('schedule').description('Show, set or clear the schedule of runs');
  command
    .command('show', { isDefault: true })
    .description('Show the schedule')
    .action(() =>
      withDatabase(async (pool) => {
        const schedule = await (await schedules()).readSchedule(pool);
        print(schedule ? formatTable([schedule]) : 'No runs are scheduled.');
      }),
    );
  command
    .command('set')
    .description('Run on a schedule, whenever a server or worker is up')
    .argument('<cron>', "in quotes, such as '0 3 * * *'")
    .option('--timezone <name>', 'an IANA name, such as America/Chicago (default: UTC)')
    .option('--full', 'make each a full run')
    .action((cron: string, flags: { timezone?: string; full?: boolean }) =>
      withDatabase(async (pool) => {
        const { scheduleSchema, setSchedule } = await schedules();
        print(formatTable([await setSchedule(pool, scheduleSchema.parse({ cron, ...flags }), cliActor())]));
      }),
    );
  command
    .command('clear')
    .description('Stop running on a schedule')
    .action(() =>
      withDatabase(async (pool) => {
        await (await schedules()).clearSchedule(pool);
        note('No runs are scheduled.');
      }),
    );
};
