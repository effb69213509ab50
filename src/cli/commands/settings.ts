import { cliActor, withDatabase, type Commands } from '../command.js';
import { printJson } from '../output.js';

export const settingsCommands: Commands = (program) => {
  const settings = program.command('settings').description('show or change thresholds, golden rules and limits');

  settings
    .command('show', { isDefault: true })
    .description('print the settings')
    .action(async () => {
      const { readSettings } = await import('../../pipeline/settings.js');
      printJson(await withDatabase(readSettings));
    });

  settings
    .command('set')
    .description('change one setting; the next run applies it')
    .argument('<name>', 'such as match_threshold')
    .argument('<value>', `JSON, such as 0.9, false or '{"person": {"phone": ["crm", "voters"]}}'`)
    .action(async (name: string, text: string) => {
      const { changeSettings, settingsSchema } = await import('../../pipeline/settings.js');
      const changes = settingsSchema.partial().parse({ [name]: jsonOrText(text) });
      printJson(await withDatabase((pool) => changeSettings(pool, changes, cliActor())));
    });
};

/** Text that is not JSON goes on as text, for the schema to say what was expected. */
function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
