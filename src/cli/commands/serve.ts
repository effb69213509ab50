import type { Pool } from '../../db/pool.js';
import { UserError } from '../../normalize/errors.js';
import { type Commands, exitSoon, withDatabase } from '../command.js';

async function requireLocalWorker(pool: Pool): Promise<void> {
  const { countWorkers, workerSession } = await import('../../jobs/sessions.js');
  if ((await countWorkers(pool, workerSession('%'))) === 0)
    throw new UserError('No worker on this machine is connected');
}

export const serveCommands: Commands = (program) => {
  program
    .command('serve')
    .description('Serve the API and the console, with a worker')
    .option('--no-worker', 'leave runs to separate `namesake worker` processes')
    .option('--demo', 'load and resolve about 20,000 fictional records')
    .action(async (flags: { worker: boolean; demo?: boolean }) => {
      const { serve } = await import('../service.js');
      await withDatabase((pool, environment) => serve(pool, environment, flags).then(exitSoon));
    });

  program
    .command('worker')
    .description('Work on queued runs, and start scheduled ones')
    .option('--check', 'only check that a worker on this machine is connected, as a health check')
    .action(async ({ check }: { check?: boolean }) => {
      if (check) return withDatabase(requireLocalWorker);
      const { work } = await import('../service.js');
      await withDatabase((_pool, environment) => work(environment).then(exitSoon));
    });
};
