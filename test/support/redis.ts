import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { vi } from 'vitest';
import { pingRedis } from '../../src/jobs/redis.js';
import { afterFile } from './database.js';
import { tempDirectory } from './files.js';

/** Without Redis its tests are skipped, except in CI, where they fail. */
export const hasRedis = Boolean(process.env.CI) || spawnSync('redis-server', ['--version']).status === 0;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A Redis server that keeps nothing across a restart. */
export async function testRedis() {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  let server: ChildProcess;
  const start = async () => {
    server = spawn('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], {
      cwd: tempDirectory(),
      stdio: 'ignore',
    });
    await vi.waitFor(() => pingRedis(url), 60_000);
  };
  const kill = async () => void (server.kill('SIGKILL') && (await once(server, 'exit')));
  afterFile(kill);
  await start();
  return { url, start, kill };
}
