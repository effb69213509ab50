import { Option } from 'commander';
import type { Role } from '../../db/keys.js';
import { type Commands, numberBetween, withDatabase } from '../command.js';
import { formatTable, note, print } from '../output.js';

const keys = () => import('../../db/keys.js');

export const keyCommands: Commands = (program) => {
  const command = program.command('keys').alias('key').description('Make, list and revoke API keys');
  command
    .command('create')
    .description('Make a key and print its secret, which cannot be shown again')
    .argument('[name]', "what its holder's actions are attributed to (default: its role)")
    .addOption(
      new Option('--role <role>', 'what it may do').choices(['read', 'admin'] satisfies Role[]).default('read'),
    )
    .option('--days <number>', 'let it expire after this long', numberBetween(0, 36_500))
    .action((name: string | undefined, { role, days }: { role: Role; days?: number }) =>
      withDatabase(async (pool) => print(await (await keys()).createKey(pool, name || role, role, days && days * 24))),
    );
  command
    .command('list')
    .description('List the keys in use')
    .action(() =>
      withDatabase(async (pool) => {
        const rows = (await (await keys()).listKeys(pool)).map(({ revoked_at, ...key }) => ({
          ...key,
          id: `${key.id}`,
        }));
        print(formatTable(rows) || 'There are no keys.');
      }),
    );
  command
    .command('revoke')
    .description('Revoke a key; every server refuses it within half a second')
    .argument('<key>', 'its id, name or secret')
    .action((which: string) =>
      withDatabase(async (pool) => {
        for (const { id, name } of await (await keys()).revokeKeys(pool, which)) note(`Revoked key ${id} (${name}).`);
      }),
    );
  command
    .command('link')
    .description('Print a link that signs an admin in to the console for twelve hours')
    .option('--url <url>', 'where the console is served (default: from HOST and PORT)')
    .action(({ url }: { url?: string }) =>
      withDatabase(async (pool, { config }) => {
        const { originOf } = await import('../../config.js');
        const origin = url?.replace(/\/$/, '') ?? originOf(config.HOST, config.PORT);
        print(`${origin}/#key=${await (await keys()).createSignInKey(pool)}`);
      }),
    );
};
