import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from '../src/db/pool.js';
import { namesWithNicknames, nicknamesOf } from '../src/normalize/name/nicknames.js';
import { httpClient, type HttpClient } from './http-client.js';

const PEOPLE_AT_ONCE = 200_000;
const POLL_MS = 250;
const START_TRIES = 80;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts Meilisearch on this machine alone, with every name of the people served, and our nicknames as synonyms. */
export async function startMeilisearch(program: string, pool: Pool) {
  const directory = await mkdtemp(join(tmpdir(), 'namesake-meilisearch-'));
  const address = `127.0.0.1:${await freePort()}`;
  const key = randomUUID();
  const flags = ['--no-analytics', '--http-addr', address, '--log-level', 'OFF'];
  const child = spawn(program, flags, { cwd: directory, env: { MEILI_MASTER_KEY: key }, stdio: 'ignore' });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const client = httpClient(`http://${address}`, key);
  async function stop() {
    client.close();
    child.kill();
    await closed;
    await rm(directory, { recursive: true, force: true });
  }
  async function search(q: string, state?: string): Promise<string[]> {
    const body = { q, limit: 10, filter: state && `state = "${state}"` };
    const { hits } = await client.call<{ hits: { full_name: string }[] }>('POST', '/indexes/people/search', body);
    return hits.map((hit) => hit.full_name);
  }
  try {
    await once(child, 'spawn');
    for (let tries = 0; !(await client.call('GET', '/health').catch(() => false)); tries++) {
      if (tries === START_TRIES) throw new Error('Meilisearch did not start');
      await sleep(POLL_MS);
    }
    return { people: await loadPeople(client, pool), search, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function loadPeople(client: HttpClient, pool: Pool): Promise<number> {
  const tasks: number[] = [];
  const enqueue = async (method: string, path: string, body: unknown) =>
    tasks.push((await client.call<{ taskUid: number }>(method, `/indexes/people/${path}`, body)).taskUid);
  await enqueue('PATCH', 'settings', {
    searchableAttributes: ['full_name', 'other_names'],
    filterableAttributes: ['state'],
    synonyms: Object.fromEntries([...namesWithNicknames()].map((name) => [name, nicknamesOf(name)])),
  });
  let people = 0;
  for (let after: string | undefined = ''; after !== undefined;) {
    const { rows }: { rows: { id: string }[] } = await pool.query(
      `select master_person_id as id, full_name, other_names, city, state, zip5 from mdm_person
       where master_person_id > $1 order by 1 limit ${PEOPLE_AT_ONCE}`,
      [after],
    );
    if (rows.length > 0) await enqueue('POST', 'documents?primaryKey=id', rows);
    people += rows.length;
    after = rows.at(-1)?.id;
  }
  for (const task of tasks) {
    for (;;) {
      const { status, error } = await client.call<{ status: string; error: unknown }>('GET', `/tasks/${task}`);
      if (status === 'succeeded') break;
      if (status !== 'enqueued' && status !== 'processing') throw new Error(`Meilisearch: ${JSON.stringify(error)}`);
      await sleep(POLL_MS);
    }
  }
  return people;
}
