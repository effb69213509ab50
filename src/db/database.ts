import type { Config } from '../config.js';
import { UserError } from '../normalize/errors.js';
import { type Cluster, openCluster } from './cluster/cluster.js';
import { migrate } from './migrate.js';
import { createPool, type Pool } from './pool.js';

export interface Database {
  url: string;
  pool: Pool;
  close(): Promise<void>;
}

type Location = Pick<Config, 'DATABASE_URL' | 'NAMESAKE_HOME'>;

/** DATABASE_URL, or else the private cluster, which is kept up until it is released. */
export const locateDatabase = async ({ DATABASE_URL: url, NAMESAKE_HOME: home }: Location): Promise<Cluster> =>
  url ? { url, release: async () => undefined } : openCluster(home);

/** Connects, and brings the schema up to date. */
export async function openDatabase(config: Location): Promise<Database> {
  const { url, release } = await locateDatabase(config);
  const pool = createPool(url);
  const close = async () => {
    await pool.end();
    await release();
  };
  try {
    const client = await pool.connect().catch((error: NodeJS.ErrnoException) => {
      throw new UserError(`Cannot connect to PostgreSQL: ${error.message || error.code}`, 'unavailable');
    });
    client.release();
    await migrate(pool);
  } catch (error) {
    await close();
    throw error;
  }
  return { url, pool, close };
}
