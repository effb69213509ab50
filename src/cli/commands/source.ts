import { UserError } from '../../normalize/errors.js';
import { cliActor, numberBetween, withDatabase, type Commands } from '../command.js';
import { describeMapping } from '../import-report.js';
import { formatTable, note, print, printJson } from '../output.js';

const REJECTS_IN_A_PAGE = 1_000;

const catalog = () => import('../../ingest/catalog.js');
const manage = () => import('../../ingest/load/manage.js');

export const sourceCommands: Commands = (program) => {
  const source = program.command('source').alias('sources').description('List, inspect, configure and remove sources');

  source
    .command('list', { isDefault: true })
    .description('List the sources')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const sources = await withDatabase((await catalog()).listSources);
      if (json) printJson(sources);
      else if (sources.length > 0) print(formatTable(sources));
      else note('There are no sources yet. Load one with `namesake import FILE`.');
    });

  source
    .command('show <name>')
    .description("Show a source's mapping and its latest loads")
    .option('--json', 'print JSON')
    .action(async (name: string, { json }: { json?: boolean }) => {
      const detail = await withDatabase(async (pool) => (await catalog()).describeSource(pool, name));
      if (json) return printJson(detail);
      const loads = detail.loads.map((load) => ({
        ...load,
        files: load.files.join(', '),
        warnings: load.warnings.length,
      }));
      print(`${describeMapping(name, detail.mapping)}\n\n${formatTable(loads)}`);
    });

  source
    .command('rejects <name>')
    .description('Print the rows that could not be read, one JSON object a line')
    .option('--load <id>', 'default: the latest load that had any', numberBetween(1, 2 ** 31 - 1))
    .action((name: string, { load }: { load?: number }) =>
      withDatabase(async (pool) => {
        const { listRejects } = await catalog();
        for (let after: number | undefined = 0; after !== undefined;) {
          const rejects = await listRejects(pool, name, { loadId: load, after, limit: REJECTS_IN_A_PAGE });
          for (const { id: _, ...reject } of rejects) print(JSON.stringify(reject));
          after = rejects.at(-1)?.id;
        }
      }),
    );

  source
    .command('set <name> <settings...>')
    .description("Change a source's config: trust=0.9 match_target=true 'compare=[\"party\"]'; null unsets a key")
    .action(async (name: string, settings: string[]) => {
      const changes = Object.fromEntries(settings.map(readSetting));
      await withDatabase(async (pool) => (await manage()).changeConfig(pool, name, changes));
      print(`Changed ${name}. It takes effect at the next run.`);
    });

  source
    .command('remove <name>')
    .description("Retire all of a source's records")
    .action(async (name: string) => {
      const retired = await withDatabase(async (pool) => (await manage()).removeSource(pool, name, cliActor()));
      print(
        `Removed ${name} and retired its records (${retired.toLocaleString('en-US')}). The next run stops serving them.`,
      );
    });

  source
    .command('presets')
    .description('List the presets')
    .action(async () => print(formatTable((await import('../../ingest/presets.js')).listPresets())));
};

function readSetting(setting: string): [string, unknown] {
  const [, key, value] = /^(\w+)=(.*)$/s.exec(setting) ?? [];
  if (!key) throw new UserError(`Expected KEY=VALUE, not "${setting}"`);
  try {
    return [key, JSON.parse(value)];
  } catch {
    return [key, value];
  }
}
