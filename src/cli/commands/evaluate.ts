import { numberBetween, type Commands } from '../command.js';
import type { EvaluateFlags } from '../evaluate-files.js';

export const evaluateCommands: Commands = (program) => {
  program
    .command('evaluate')
    .description('measure pairwise precision and recall against a truth file, over a range of thresholds')
    .argument('[files...]', 'the sources, as for dedupe')
    .requiredOption('--truth <file>', 'columns source, source_pk and entity')
    .option('--truth-column <name>', 'the column that names the true entity', 'entity')
    .option('--clusters <file>', 'score what dedupe or export graph wrote, in place of resolving files')
    .option('--source <name>', 'read all the files as one source')
    .option('--config <file>', 'a source config, in place of NAME.source.json')
    .option('--preset <name>', 'a known layout')
    .option('--kind <kind>', 'what the rows describe')
    .option('--threshold <probability>', 'add this threshold to the sweep', numberBetween(0.001, 0.999999))
    .option('--json', 'print JSON in place of a table')
    .action(async (files: string[], flags: EvaluateFlags) => {
      const { evaluateFiles } = await import('../evaluate-files.js');
      await evaluateFiles(files, flags);
    });
};
