import { numberBetween, type Commands } from '../command.js';
import type { DedupeFlags } from '../dedupe-files.js';

export const dedupeCommands: Commands = (program) => {
  program
    .command('dedupe')
    .description('resolve files with no database, into source,source_pk,resolved_id,match_probability')
    .argument('<files...>')
    .requiredOption('--out <file>', 'where to write the result, or - for stdout')
    .option('--source <name>', 'read all the files as one source')
    .option('--config <file>', 'a source config, in place of NAME.source.json')
    .option('--preset <name>', 'a known layout')
    .option('--kind <kind>', 'what the rows describe; "address" resolves the addresses of any rows')
    .option('--threshold <probability>', 'join records from this probability', numberBetween(0.001, 0.999999))
    .option('--threads <count>', 'default: one for each core', numberBetween(1, 256))
    .action(async (files: string[], flags: DedupeFlags) => {
      const { dedupeFiles } = await import('../dedupe-files.js');
      await dedupeFiles(files, flags);
    });
};
