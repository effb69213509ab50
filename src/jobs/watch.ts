import pg from 'pg';
import { RUNS_CHANNEL } from './runs.js';

const TICK_MS = 1000;

/**
 * Calls `check` whenever a run changes, and each second in case word was lost; never twice at once. Its connection
 * is also how other processes know that there is a worker.
 */
export async function watchRuns(databaseUrl: string, check: () => Promise<void>, onError: (error: unknown) => void) {
  let client: pg.Client | undefined;
  let stopped = false;
  let wake: () => void = () => undefined;

  async function listen(): Promise<void> {
    const listener = new pg.Client({ connectionString: databaseUrl, keepAlive: true });
    listener.on('error', onError).on('notification', () => wake());
    listener.once('end', () => client === listener && (client = undefined));
    await listener.connect();
    await listener.query(`listen ${RUNS_CHANNEL}`);
    client = listener;
  }

  async function loop(): Promise<void> {
    while (!stopped) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const timer = setTimeout(wake, TICK_MS);
      if (!client) await listen().catch(onError);
      await check().catch(onError);
      await woken;
      clearTimeout(timer);
    }
    await client?.end();
  }

  await listen();
  const finished = loop();
  return {
    wake: () => wake(),
    stop(): Promise<void> {
      stopped = true;
      wake();
      return finished;
    },
  };
}
