import type { FileOptions } from '../../ingest/files.js';
import { withDatabase, type Commands } from '../command.js';
import { note, progress } from '../output.js';

export const matchCommands: Commands = (program) => {
  program
    .command('match')
    .description('match a list against what is served, changing nothing; gives the list with ids added')
    .argument('<file>')
    .option('--out <file>', 'default: stdout')
    .option('--config <file>', 'a source config, in place of NAME.source.json')
    .option('--preset <name>', 'a known layout')
    .option('--kind <kind>', 'what the rows describe')
    .action(matchList);
};

async function matchList(path: string, options: FileOptions & { out?: string }): Promise<void> {
  const { sourcesOfFiles, withInputs } = await import('../../ingest/files.js');
  const { matchFile } = await import('../../pipeline/match-file.js');
  const { checkOutput, writeResult } = await import('../write-result.js');
  await checkOutput(options.out, [path]);
  const [{ config, overrides }] = await sourcesOfFiles([path], options);

  await withDatabase((pool) =>
    withInputs([path], async ([input]) => {
      const { summary, decisions, csv } = await matchFile(pool, input, { ...config, ...overrides });
      const tally = () => `${decisions.match} matched, ${decisions.review} to review, ${decisions.none} with no match`;
      async function* withProgress() {
        for await (const text of csv) {
          progress(tally());
          yield text;
        }
      }
      for (const warning of summary.warnings) note(warning);
      await writeResult(options.out, withProgress());
      note(tally());
    }),
  );
}
