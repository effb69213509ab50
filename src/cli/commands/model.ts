import { readFile } from 'node:fs/promises';
import { Option } from 'commander';
import { UserError } from '../../normalize/errors.js';
import { cliActor, withDatabase, type Commands } from '../command.js';
import { formatTable, note, print } from '../output.js';

interface Flags {
  kind: 'person' | 'organization';
  out?: string;
}

async function readModel({ kind }: Flags) {
  const { reportModel } = await import('../../pipeline/model-report.js');
  return withDatabase((pool) => reportModel(pool, kind));
}

async function readJson(path: string): Promise<unknown> {
  const text = await readFile(path, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    throw new UserError(`${path} is not JSON; give a file that \`namesake model export\` wrote`);
  }
}

export const modelCommands: Commands = (program) => {
  const model = program.command('model').description('read, export or pin the matching model');
  const command = (name: string, description: string) =>
    model
      .command(name, { isDefault: name === 'show' })
      .description(description)
      .addOption(new Option('--kind <kind>').choices(['person', 'organization']).default('person'));

  command('show', "print each level's m, u and weight in bits").action(async (flags: Flags) => {
    const { run_id, pinned, warnings, parameters } = await readModel(flags);
    for (const warning of warnings) note(warning);
    print(
      `Run ${run_id}, ${pinned ? 'pinned' : 'not pinned'}: ${parameters.duplicates_per_record} duplicates a record`,
    );
    const rows = Object.entries(parameters.fields).flatMap(([field, levels]) =>
      Object.entries(levels).map(([level, { m, u }]) => ({
        field,
        level,
        m: `${m}`,
        u: u ? `${u}` : 'by value',
        weight: u ? Math.log2(m / u).toFixed(1) : 'by value',
      })),
    );
    print(formatTable(rows));
  });

  command('export', 'write the parameters as JSON')
    .option('--out <file>', 'default: stdout')
    .action(async (flags: Flags) => {
      const { writeResult } = await import('../write-result.js');
      const { parameters } = await readModel(flags);
      await writeResult(flags.out, [`${JSON.stringify(parameters, null, 2)}\n`]);
    });

  command('pin', 'have full runs use fixed parameters instead of training')
    .argument('[file]', 'an exported model; default: the one now in use')
    .action(async (path: string | undefined, { kind }: Flags) => {
      const { pinParameters } = await import('../../pipeline/model-report.js');
      const exported = path === undefined ? undefined : await readJson(path);
      await withDatabase((pool) => pinParameters(pool, kind, exported, cliActor()));
      print(`Pinned the ${kind} model; \`namesake run --full\` applies it.`);
    });

  command('unpin', 'have full runs train again').action(async ({ kind }: Flags) => {
    const { pinModel } = await import('../../pipeline/models.js');
    await withDatabase((pool) => pinModel(pool, kind, undefined, cliActor()));
    print(`Unpinned the ${kind} model.`);
  });
};
