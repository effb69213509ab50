import type { Commands } from './command.js';
import { dedupeCommands } from './commands/dedupe.js';
import { evaluateCommands } from './commands/evaluate.js';
import { exportCommands } from './commands/export.js';
import { importCommands } from './commands/import.js';
import { jurisdictionsCommands } from './commands/jurisdictions.js';
import { matchCommands } from './commands/match.js';
import { modelCommands } from './commands/model.js';
import { parseCommands } from './commands/parse.js';
import { settingsCommands } from './commands/settings.js';
import { sourceCommands } from './commands/source.js';
import { stewardCommands } from './commands/steward.js';

/** In the order that help lists them. */
export const COMMANDS: Commands[] = [
  importCommands,
  sourceCommands,
  parseCommands,
  evaluateCommands,
  modelCommands,
  exportCommands,
  stewardCommands,
  jurisdictionsCommands,
  dedupeCommands,
  matchCommands,
  settingsCommands,
];
