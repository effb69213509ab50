import type { Pool } from '../../db/pool.js';
import type { CsvCell } from '../../ingest/csv-output.js';
import { withDatabase, type Commands } from '../command.js';
import { formatTable, note, print, printJson } from '../output.js';

interface Flags {
  source?: string;
  state?: string;
  method?: string;
  json?: boolean;
}

const crosswalk = () => import('../../search/jurisdictions/crosswalk.js');
const domains = () => import('../../search/jurisdictions/domains.js');

async function printCsv(list: (pool: Pool) => Promise<Record<string, CsvCell>[]>): Promise<void> {
  const [rows, { csvLine }] = await Promise.all([withDatabase(list), import('../../ingest/csv-output.js')]);
  if (rows.length === 0) note('There are none.');
  else print([Object.keys(rows[0]), ...rows.map((row) => Object.values(row))].map(csvLine).join('').trimEnd());
}

const printCrosswalk = (flags: Flags) =>
  printCsv(async (pool) => {
    const { listCrosswalk, crosswalkFilters } = await crosswalk();
    return listCrosswalk(pool, crosswalkFilters.parse(flags), null);
  });

export const jurisdictionsCommands: Commands = (program) => {
  const group = program.command('jurisdictions').description('how jurisdictions were matched, and their domains');
  const filtered = (name: string, description: string) =>
    group
      .command(name)
      .description(description)
      .option('--source <name>', 'only this source')
      .option('--state <state>', 'only this state');

  filtered('report', 'count matched rows by source, method and state')
    .option('--json', 'print JSON')
    .action(async (flags: Flags) => {
      const { matchReport, crosswalkFilters } = await crosswalk();
      const report = await withDatabase((pool) => matchReport(pool, crosswalkFilters.parse(flags)));
      if (flags.json) printJson(report);
      else
        print(
          [[report.total], report.by_source, report.by_method, report.by_state].map(formatTable).join('\n\n').trimEnd(),
        );
    });
  filtered('crosswalk', 'print each source row with its master, as CSV')
    .option('--method <method>', 'only rows with this match_method')
    .action(printCrosswalk);
  filtered('unmatched', 'print the rows that matched nothing, as CSV').action(async (flags: Flags) => {
    const { UNMATCHED } = await import('../../linkage/rule-ladder/resolution.js');
    await printCrosswalk({ ...flags, method: UNMATCHED });
  });

  group
    .command('domains')
    .description('print the domain registry, as CSV')
    .option('--source <name>', 'only this source')
    .action((flags: Flags) => printCsv(async (pool) => (await domains()).listDomains(pool, flags.source, null)));
  group
    .command('shared-domains')
    .description('print the domains on which several jurisdictions have a website, as CSV')
    .action(() =>
      printCsv(async (pool) => {
        const shared = await (await domains()).listSharedDomains(pool, null);
        return shared.map((row) => ({ ...row, states: row.states.join(' ') }));
      }),
    );
  group
    .command('by-domain')
    .description('find whose website a domain is')
    .argument('<domain>', 'a domain, a URL or an email address')
    .action(async (domain: string) => {
      const { lookUpDomain } = await domains();
      printJson(await withDatabase((pool) => lookUpDomain(pool, domain)));
    });
};
