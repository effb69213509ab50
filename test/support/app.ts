import supertest from 'supertest';
import { readConfig } from '../../src/config.js';
import { createKey } from '../../src/db/keys.js';
import { buildApp } from '../../src/http/app.js';
import { afterFile, type TestDatabase, testDatabase } from './database.js';

/** The API on a free port, with supertest agents that hold an admin key, a read key and none. */
export async function testApp(options: { database?: TestDatabase; env?: Record<string, string> } = {}) {
  const database = options.database ?? (await testDatabase());
  const { pool } = database;
  const app = await buildApp({ pool, config: readConfig({ LOG_LEVEL: 'error', ...options.env }) });
  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  afterFile(() => app.close());
  const keys = {
    admin: await createKey(pool, 'test-admin', 'admin'),
    read: await createKey(pool, 'test-reader', 'read'),
  };
  const holding = (key: string) => supertest.agent(origin).auth(key, { type: 'bearer' });
  return {
    app,
    origin,
    database,
    pool,
    keys,
    admin: holding(keys.admin),
    reader: holding(keys.read),
    anonymous: supertest.agent(origin),
  };
}

export type TestApp = Awaited<ReturnType<typeof testApp>>;
