import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../src/db/database.js';
import { httpClient, type HttpClient } from './http-client.js';
import { CLI } from './workbench.js';

export interface Served {
  origin: string;
  key: string;
  pool: Database['pool'];
  client: HttpClient;
}

const READY = { serve: /serving at (\S+)/, worker: /(worker ready)/ };

/** Runs a command that lasts, and calls `work` with what it says once it is ready. */
export async function withService<T>(
  scratch: string,
  command: keyof typeof READY,
  env: NodeJS.ProcessEnv,
  work: (said: string) => Promise<T>,
): Promise<T> {
  const log = join(scratch, `${command}.log`);
  const output = openSync(log, 'w');
  const child = spawn(process.execPath, [CLI, command], {
    env: { ...process.env, ...env },
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  const closed = once(child, 'close');
  try {
    let said: string | undefined;
    while (!(said = READY[command].exec(readFileSync(log, 'utf8'))?.[1])) {
      if (child.exitCode !== null) throw new Error(`${command} did not start; see ${log}`);
      await sleep(20);
    }
    return await work(said);
  } finally {
    child.kill();
    await closed;
  }
}

/** `namesake serve` with its default settings, logging included. */
export function withServer<T>(scratch: string, { url, pool }: Database, work: (served: Served) => Promise<T>) {
  const key = randomUUID();
  return withService(scratch, 'serve', { DATABASE_URL: url, NAMESAKE_ADMIN_KEY: key, PORT: '0' }, async (origin) => {
    const client = httpClient(origin, key);
    try {
      // These wait until the server has read its vocabularies.
      for (const path of ['/v1/addresses/search?q=main', '/v1/search?q=smith']) await client.call('GET', path);
      return await work({ origin, key, pool, client });
    } finally {
      client.close();
    }
  });
}
