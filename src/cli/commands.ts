import type { Commands } from './command.js';
import { databaseCommands } from './commands/database.js';
import { dedupeCommands } from './commands/dedupe.js';
import { evaluateCommands } from './commands/evaluate.js';
import { exportCommands } from './commands/export.js';
import { importCommands } from './commands/import.js';
import { jurisdictionsCommands } from './commands/jurisdictions.js';
import { keyCommands } from './commands/keys.js';
import { matchCommands } from './commands/match.js';
import { modelCommands } from './commands/model.js';
import { parseCommands } from './commands/parse.js';
import { runCommands } from './commands/run.js';
import { scheduleCommands } from './commands/schedule.js';
import { serveCommands } from './commands/serve.js';
import { settingsCommands } from './commands/settings.js';
import { sourceCommands } from './commands/source.js';
import { stewardCommands } from './commands/steward.js';

/** In the order that help lists them. */
export const COMMANDS: Commands[] = [
  serveCommands,
  importCommands,
  runCommands,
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
  scheduleCommands,
  keyCommands,
  databaseCommands,
];
