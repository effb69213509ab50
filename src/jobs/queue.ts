import {
  type BackendClasses,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  type Processor,
  withBackend,
  type WorkerOptions,
} from 'bullmq';
import type { Database } from '../db/database.js';

const QUEUE = 'runs';

type Tuning = Omit<WorkerOptions, 'connection'>;

function connect<C>({ Queue, Worker }: BackendClasses<IQueueBackend, C>, options: { connection: C; prefix?: string }) {
  return {
    queue: new Queue(QUEUE, options),
    createWorker: (processor: Processor, tuning: Tuning) => new Worker(QUEUE, processor, { ...tuning, ...options }),
  };
}

/** BullMQ on Redis if there is one, and otherwise on PostgreSQL. */
export async function openQueue({ pool, url }: Pick<Database, 'pool' | 'url'>, redisUrl: string | undefined) {
  if (!redisUrl) {
    return connect(withBackend(createPostgresBackend), {
      connection: { connectionString: url, migrate: true, max: 4 },
    });
  }
  // Jobs name runs by id, so databases that share a Redis, such as a restored copy, must not share a queue.
  const { rows } = await pool.query<{ id: string }>(
    `select system_identifier || '-' || oid as id from pg_control_system(), pg_database where datname = current_database()`,
  );
  const connection = { url: redisUrl, retryStrategy: () => 500 };
  return connect(withBackend(createRedisBackend), { connection, prefix: `namesake-${rows[0].id}` });
}

export type RunQueue = Awaited<ReturnType<typeof openQueue>>['queue'];
