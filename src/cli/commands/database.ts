import { type Commands, withDatabase } from '../command.js';
import { note, print } from '../output.js';

export const databaseCommands: Commands = (program) => {
  const command = program.command('db').description('Reach, migrate or stop the database');
  command
    .command('url')
    .description('Print its URL, for psql or pg_dump, starting the private cluster if need be')
    .option('--no-migrate', 'leave a new database empty, to restore a backup into it')
    .action(async ({ migrate }: { migrate: boolean }) => {
      if (migrate) return withDatabase(async (_pool, { databaseUrl }) => print(databaseUrl));
      const [{ readConfig }, { locateDatabase }] = await Promise.all([
        import('../../config.js'),
        import('../../db/database.js'),
      ]);
      const { url, release } = await locateDatabase(readConfig());
      print(url);
      await release();
    });
  command
    .command('migrate')
    .description('Bring the schema up to date, as every command does')
    .action(() => withDatabase(async () => note('The schema is up to date.')));
  command
    .command('stop')
    .description('Stop the private cluster now; it otherwise stops after a minute without use')
    .action(async () => {
      const [{ readConfig }, { stopCluster }] = await Promise.all([
        import('../../config.js'),
        import('../../db/cluster/cluster.js'),
      ]);
      note((await stopCluster(readConfig().NAMESAKE_HOME)) ? 'Stopped.' : 'The private cluster was not running.');
    });
};
