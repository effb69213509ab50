import { expect, onTestFinished } from 'vitest';
import { type CliOptions, startCli } from './cli.js';

/** Starts a command that is killed, if it is still there, when the test ends. */
export function startProcess(args: string[], options: CliOptions) {
  const process = startCli(args, options);
  const signal = (name: NodeJS.Signals) => {
    process.child.kill(name);
    return process.finished;
  };
  onTestFinished(async () => void (await signal('SIGKILL')));
  return { ...process, signal };
}

export async function startWorkerProcess(options: CliOptions) {
  const worker = startProcess(['worker'], options);
  await expect.poll(() => worker.output.stdout + worker.output.stderr).toContain('worker ready');
  return worker;
}

export async function startServerProcess(flags: string[], options: CliOptions) {
  const server = startProcess(['serve', ...flags], options);
  await expect.poll(() => server.output.stderr).toContain('Sign in');
  return { ...server, origin: /serving at (\S+)/.exec(server.output.stderr)![1] };
}
