import { chmodSync, existsSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { openCluster, stopCluster } from '../../src/db/cluster/cluster.js';
import { runCli } from '../support/cli.js';
import { tempDirectory } from '../support/files.js';

function newHome(...parts: string[]) {
  const parent = tempDirectory();
  chmodSync(parent, 0o700);
  const home = join(parent, ...parts);
  onTestFinished(async () => void (await stopCluster(home, 'SIGQUIT')));
  return { home, lock: join(home, 'postgres/postmaster.pid') };
}

async function ask(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

test('commands that start at once share one cluster, even under a closed directory with a long, odd path', async () => {
  const { home } = newHome("it's, a $HOME".repeat(8), 'é'.repeat(60));
  const env = { NAMESAKE_HOME: home };
  const results = await Promise.all(['a', 'b', 'c'].map((name) => runCli(['keys', 'create', name], { env })));
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual([
    [0, ''],
    [0, ''],
    [0, ''],
  ]);
  const url = (await runCli(['db', 'url'], { env })).stdout.trim();
  expect(await ask(url, 'select name from api_key order by 1')).toEqual([{ name: 'a' }, { name: 'b' }, { name: 'c' }]);

  expect(await ask(url, 'show listen_addresses')).toEqual([{ listen_addresses: '' }]);
  const sockets = new URL(url).searchParams.get('host')!;
  for (const directory of [home, join(home, 'postgres'), sockets]) expect(statSync(directory).mode & 0o077).toBe(0);
});

test('an unused cluster stops by itself, and a lock left under a live process id does not block the next start', async () => {
  const { home, lock } = newHome('home');
  const held = await runCli(['keys', 'create', 'kept'], { env: { NAMESAKE_HOME: home, NAMESAKE_IDLE_SECONDS: '1' } });
  expect(held.code).toBe(0);
  await expect.poll(() => existsSync(lock)).toBe(false);

  writeFileSync(lock, `1\n${join(home, 'postgres')}\n`);
  utimesSync(lock, 0, 0);
  const cluster = await openCluster(home);
  onTestFinished(cluster.release);
  expect(await ask(cluster.url, 'select name from api_key')).toEqual([{ name: 'kept' }]);
  expect(parseInt(readFileSync(lock, 'utf8'))).not.toBe(1);
});
