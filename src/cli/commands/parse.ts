import { Argument } from 'commander';
import type { Commands } from '../command.js';
import type { ParseFlags } from '../parse-lines.js';

export const parseCommands: Commands = (program) => {
  program
    .command('parse')
    .description('parse one name or address for each line of stdin, into one JSON object for each line')
    .addArgument(new Argument('<what>').choices(['name', 'address']))
    .argument('[texts...]', 'parse these in place of stdin')
    .option('--family-first', 'read names without a comma as DOE JANE Q; by default each name is judged by itself')
    .action(async (what: 'name' | 'address', texts: string[], flags: ParseFlags) => {
      const { parseLines } = await import('../parse-lines.js');
      await parseLines(what, texts, flags);
    });
};
