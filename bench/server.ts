import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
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
export async function withServer<T>({ url, pool }: Database, work: (served: Served) => Promise<T>): Promise<T> {
  const key = randomUUID();
  const env = { ...process.env, DATABASE_URL: url, NAMESAKE_ADMIN_KEY: key, PORT: '0' };
  const child = spawn(process.execPath, [CLI, 'serve'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  const origin = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (text: Buffer) => {
      const found = /serving at (\S+)/.exec(text.toString());
      if (found) resolve(found[1]);
    });
    void closed.then(() => reject(new Error('The server did not start')));
  });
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
