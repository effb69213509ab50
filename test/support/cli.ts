import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../src/package.js';
import { tempDirectory } from './files.js';

export interface CliOptions {
  database?: { url: string };
  env?: Record<string, string>;
  input?: string | Uint8Array;
  cwd?: string;
}

/** Starts the built CLI with none of the developer's own settings. `output` grows as it runs. */
export function startCli(args: string[], { database, env, input, cwd }: CliOptions = {}) {
  const child = spawn(process.execPath, [packagePath('dist/src/cli/main.js'), ...args], {
    cwd,
    env: {
      PATH: process.env.PATH,
      HOME: process.env.HOME,
      NAMESAKE_HOME: tempDirectory(),
      DATABASE_URL: database?.url,
      PORT: '0',
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined).end(input);
  const finished = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return { child, output, finished };
}

/** Runs the built CLI to its end, and gives `{ code, stdout, stderr }`. */
export const runCli = (args: string[], options?: CliOptions) => startCli(args, options).finished;
