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

/** `namesake serve` with its default settings, logging included. */
export async function withServer<T>(
  scratch: string,
  { url, pool }: Database,
  work: (served: Served) => Promise<T>,
): Promise<T> {
  const key = randomUUID();
  const env = { ...process.env, DATABASE_URL: url, NAMESAKE_ADMIN_KEY: key, PORT: '0' };
  const log = join(scratch, 'serve.log');
  const output = openSync(log, 'w');
  const child = spawn(process.execPath, [CLI, 'serve'], { env, stdio: ['ignore', output, output] });
  closeSync(output);
  const closed = once(child, 'close');
  let origin: string | undefined;
  while (!(origin = /serving at (\S+)/.exec(readFileSync(log, 'utf8'))?.[1])) {
    if (child.exitCode !== null) throw new Error(`The server did not start; see ${log}`);
    await sleep(100);
  }
  const client = httpClient(origin, key);
  try {
    // These wait until the server has read its vocabularies.
    for (const path of ['/v1/addresses/search?q=main', '/v1/search?q=smith']) await client.call('GET', path);
    return await work({ origin, key, pool, client });
  } finally {
    client.close();
    child.kill();
    await closed;
  }
}
