import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import pg from 'pg';

export type Pool = pg.Pool;
export type Client = pg.PoolClient;
/** A pool, or one connection that may be inside a transaction. */
export type Queryable = Pool | Client;

export function createPool(connectionString: string, max = 10): Pool {
  // Compiling a query takes longer than any of ours gains from it.
  const pool = new pg.Pool({ connectionString, max, options: '-c jit=off' });
  // A connection that the server drops fails its own query; unheard, the event would end the process as well.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}

const orms = new WeakMap<Queryable, NodePgDatabase>();

/** Drizzle over a pool or a transaction's connection. */
export function orm(db: Queryable): NodePgDatabase {
  let instance = orms.get(db);
  if (!instance) orms.set(db, (instance = drizzle(db)));
  return instance;
}

async function transact<T>(pool: Pool, begin: string, work: (client: Client) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(begin);
    const result = await work(client);
    await client.query('commit');
    client.release();
    return result;
  } catch (error) {
    await client.query('rollback').then(
      () => client.release(),
      () => client.release(true),
    );
    throw error;
  }
}

export const inTransaction = <T>(pool: Pool, work: (client: Client) => Promise<T>): Promise<T> =>
  transact(pool, 'begin', work);

/** Several reads that all see the same published run. */
export const inSnapshot = <T>(pool: Pool, work: (client: Client) => Promise<T>): Promise<T> =>
  transact(pool, 'begin isolation level repeatable read read only', work);
