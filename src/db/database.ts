import type { Config } from '../config.js';
import { UserError } from '../normalize/errors.js';
import { openCluster } from './cluster/cluster.js';
import { migrate } from './migrate.js';
import { createPool, type Pool } from './pool.js';

export interface Database {
  url: string;
  pool: Pool;
  close(): Promise<void>;
}

/** Connects to DATABASE_URL, or else to the private cluster, and brings the schema up to date. */
export async function openDatabase(config: Pick<Config, 'DATABASE_URL' | 'NAMESAKE_HOME'>): Promise<Database> {
  const { url, release } = config.DATABASE_URL
    ? { url: config.DATABASE_URL, release: undefined }
    : await openCluster(config.NAMESAKE_HOME);
  const pool = createPool(url);
  const close = async () => {
    await pool.end();
    await release?.();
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
