import { type Commands, exitSoon, withDatabase } from '../command.js';

export const serveCommands: Commands = (program) => {
  program
    .command('serve')
    .description('Serve the API and the console, with a worker')
    .option('--no-worker', 'leave runs to separate `namesake worker` processes')
    .option('--demo', 'load and resolve about 20,000 fictional records')
    .action(async (flags: { worker: boolean; demo?: boolean }) => {
      const { serve } = await import('../service.js');
      await withDatabase((pool, environment) => serve(pool, environment, flags));
      exitSoon();
    });

  program
    .command('worker')
    .description('Work on queued runs, and start scheduled ones')
    .action(async () => {
      const { work } = await import('../service.js');
      await withDatabase((_pool, environment) => work(environment));
      exitSoon();
    });
};
