// Stops a private cluster that nobody has used for a while, so that a command neither waits for its shutdown
// checkpoint nor leaves it running for ever. Arguments: the cluster's URL and its server's process id.
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCKS } from '../src/db/locks.js';

const CHECK_MS = 2000;
const IDLE_MS = Number(process.env.NAMESAKE_IDLE_SECONDS || 60) * 1000;
const [url, pid] = process.argv.slice(2);

// The command that has just started the server needs the processor more than this does.
await sleep(Math.min(IDLE_MS, CHECK_MS));
const { default: pg } = await import('pg');

async function stopWhenIdle(): Promise<void> {
  const client = new pg.Client(url).on('error', () => undefined);
  try {
    await client.connect();
    for (let lastUse = Date.now(); ; await sleep(Math.min(IDLE_MS, CHECK_MS))) {
      const others = await client.query(
        `select from pg_stat_activity where backend_type = 'client backend' and pid <> pg_backend_pid()
           and application_name <> 'namesake-idle-stop'`,
      );
      if (others.rowCount) lastUse = Date.now();
      if (Date.now() - lastUse < IDLE_MS) continue;
      const { rows } = await client.query('select pg_try_advisory_lock($1) as unused', [LOCKS.clusterInUse]);
      if (!rows[0].unused) continue;
      // The lock is held until the server ends this connection, so that nobody joins in between.
      process.kill(Number(pid), 'SIGINT');
      await client.query('select pg_sleep(60)');
    }
  } finally {
    await client.end();
  }
}

process.env.PGAPPNAME = 'namesake-idle-stop';
for (;;) {
  // Throws once that server has gone, or if it lost the race to start.
  process.kill(Number(pid), 0);
  const code = await stopWhenIdle().catch((error: NodeJS.ErrnoException) => error.code);
  if (code === 'ENOENT' || code === 'ECONNREFUSED') break;
  await sleep(CHECK_MS);
}
