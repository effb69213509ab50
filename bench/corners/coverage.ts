import { Command } from 'commander';
import { COMMANDS } from '../../src/cli/commands.js';
import { OPERATIONS, operationsNamed } from './operations.js';

const leavesOf = (command: Command): string[] =>
  command.commands.flatMap((child) =>
    child.commands.length > 0 ? leavesOf(child).map((leaf) => `${child.name()} ${leaf}`) : child.name(),
  );

/** The operations and commands that are not among these operation ids and command lines. */
export function untimed(operations: string[], lines: string[]): string[] {
  const program = new Command();
  for (const addCommands of COMMANDS) addCommands(program);
  const timed = new Set(operations.flatMap(operationsNamed));
  return [
    ...OPERATIONS.filter((operation) => !timed.has(operation)).map(({ id }) => id),
    ...leavesOf(program).filter((leaf) => !lines.some((line) => `${line} `.startsWith(`${leaf} `))),
  ];
}
