import { describe, expect, test } from 'vitest';
import { createKey, revokeKeys } from '../../src/db/keys.js';
import { createPool } from '../../src/db/pool.js';
import { testApp } from '../support/app.js';
import { tempDirectory } from '../support/files.js';

const { admin, reader, anonymous, pool, database, keys } = await testApp({
  env: { NAMESAKE_ADMIN_KEY: 'from-the-environment' },
});
const sessionWith = (key: string, agent = anonymous) => agent.get('/v1/session').set('authorization', `Bearer ${key}`);

describe('keys', () => {
  test('tell who is calling', async () => {
    expect((await reader.get('/v1/session')).body).toMatchObject({ name: 'test-reader', role: 'read' });
    expect((await sessionWith('from-the-environment')).body).toMatchObject({ role: 'admin' });
    await anonymous.get('/v1/session').query({ key: keys.admin }).expect(401).expect('www-authenticate', 'Bearer');
  });

  test('are stored only as hashes', async () => {
    expect(JSON.stringify((await pool.query('select * from api_key')).rows)).not.toContain(keys.admin.slice(4));
  });

  test('stop working in every server when they are revoked or expire', async () => {
    const other = await testApp({ database });
    const key = await createKey(pool, 'brief', 'read');
    for (const agent of [anonymous, other.anonymous]) await sessionWith(key, agent).expect(200);
    await revokeKeys(pool, 'brief');
    for (const agent of [anonymous, other.anonymous])
      await expect.poll(async () => (await sessionWith(key, agent)).status).toBe(401);
    await sessionWith(await createKey(pool, 'expired', 'admin', -1)).expect(401);
  });
});

describe('errors', () => {
  test.for([
    ['a bad parameter', () => admin.get('/v1/admin/runs?limit=0'), 400, 'limit'],
    ['a bad cursor', () => admin.get('/v1/admin/runs?cursor=abc'), 400, 'cursor'],
    ['a NUL in a body', () => admin.put('/v1/admin/schedule').send({ cron: '\0' }), 400, 'NUL'],
    ['a NUL in a query', () => admin.get('/v1/admin/runs?status=%00'), 400, 'NUL'],
    ['broken JSON', () => admin.post('/v1/admin/runs').type('json').send('{'), 400, 'JSON'],
    ['a broken URL', () => admin.get('/v1/admin/runs/%zz'), 400, 'url'],
    ['an unknown route', () => admin.get('/v1/nothing'), 404, 'no such route'],
    ['a huge URL', () => admin.get(`/v1/admin/runs?status=${'x'.repeat(20_000)}`), 431, 'bytes'],
    [
      'a huge body',
      () =>
        admin
          .post('/v1/admin/runs')
          .type('json')
          .set('content-length', `${2 ** 30}`),
      413,
      'at most',
    ],
  ] as const)('%s gets a problem document that names the cause', async ([, request, status, cause]) => {
    const { body } = await request()
      .expect(status)
      .expect('content-type', /^application\/problem\+json/);
    expect(body).toMatchObject({ status, detail: expect.stringContaining(cause) });
  });
});

describe('public mode', async () => {
  const site = 'https://site.example';
  const open = await testApp({
    database,
    env: {
      NAMESAKE_PUBLIC: 'true',
      NAMESAKE_PUBLIC_RATE_LIMIT: '3',
      NAMESAKE_RATE_LIMIT: '5',
      NAMESAKE_CORS_ORIGINS: site,
    },
  });
  const statuses = async (count: number, request: () => Promise<{ status: number }>) =>
    (await Promise.all(Array.from({ length: count }, request))).map(({ status }) => status).sort();

  test('limits each address, whatever it claims to be, and each key apart', async () => {
    const claiming = (_?: unknown, at?: number) =>
      open.anonymous.get('/v1/session').set('x-forwarded-for', `192.0.2.${at}`);
    expect(await statuses(5, claiming)).toEqual([200, 200, 200, 429, 429]);
    await open.anonymous.get('/v1/session').expect(429).expect('retry-after', /^\d+$/);
    expect(await statuses(6, () => open.reader.get('/v1/session'))).toEqual([200, 200, 200, 200, 200, 429]);
    await open.admin.get('/v1/session').expect(200);
    await open.anonymous.get('/healthz').expect(200);
  });

  test('opens only the routes that allow it, and still refuses a wrong key', async () => {
    await open.anonymous.get('/v1/admin/runs').expect(401);
    await sessionWith('wrong', open.anonymous).expect(401);
  });

  test('lets only the listed sites read answers', async () => {
    const allowed = async (origin: string) =>
      (await open.anonymous.options('/v1/session').set({ origin, 'access-control-request-method': 'GET' })).headers[
        'access-control-allow-origin'
      ];
    expect([await allowed(site), await allowed('https://other.example')]).toEqual([site, undefined]);
  });
});

test('pages come with a policy that allows no inline or foreign script', async () => {
  const { headers, text } = await anonymous.get('/docs').redirects(1).expect(200);
  expect(headers['content-security-policy']).toContain("default-src 'self'");
  expect(headers['content-security-policy']).not.toMatch(/unsafe|https?:|\*/);
  expect(text).not.toMatch(/(src|href)="(https?:)?\/\//);
});

test('metrics count requests by route pattern', async () => {
  await admin.get('/v1/admin/runs/12345').expect(404);
  const { text } = await anonymous.get('/metrics').expect(200);
  expect(text).toContain(
    'namesake_http_request_duration_seconds_count{method="GET",route="/v1/admin/runs/:id",status="404"} 1',
  );
  expect(text).toContain('namesake_database_up 1');
});

test('without its database a server is alive but not ready', async () => {
  const own = createPool(database.url);
  const app = await testApp({ database: { ...database, pool: own }, env: { LOG_LEVEL: 'silent' } });
  await app.anonymous.get('/readyz').expect(200);
  own.options.connectionString = `postgresql://localhost/postgres?host=${tempDirectory()}`;
  while (own.totalCount > 0) (await own.connect().catch(() => undefined))?.release(true);
  await app.anonymous.get('/healthz').expect(200);
  await app.anonymous.get('/readyz').expect(503);
  await app.admin.get('/v1/admin/runs').expect(503);
  expect((await app.anonymous.get('/metrics')).text).toContain('namesake_database_up 0');
});
