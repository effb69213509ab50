#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../package.js';
import { COMMANDS } from './commands.js';
import { clearProgress, note } from './output.js';

async function describe(thrown: unknown): Promise<string> {
  const { causeOf } = await import('../db/failures.js');
  const error = causeOf(thrown);
  const { issues } = error as { issues?: { path: PropertyKey[]; message: string }[] };
  const text = issues?.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': ')).join('; ');
  return (text ?? error.message).replace(/\s*\n\s*/g, ' ');
}

async function fail(error: unknown): Promise<never> {
  if (process.env.LOG_LEVEL === 'debug') console.error(error);
  note(`namesake: ${await describe(error)}`);
  process.exit(1);
}

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit() : fail(error)));
process.on('uncaughtException', fail);

const program = new Command('namesake')
  .description('One record for each person, address, organization, jurisdiction and bill in US civic data.')
  .version(VERSION);
for (const addCommands of COMMANDS) addCommands(program);
await program.parseAsync().then(clearProgress, fail);
