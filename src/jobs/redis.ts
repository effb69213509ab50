import { Redis } from 'ioredis';

const TIMEOUT_MS = 2000;

/** Fails unless Redis answers now. */
export async function pingRedis(url: string): Promise<void> {
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: null,
    enableReadyCheck: false,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
  });
  const failed = new Promise<never>((_resolve, reject) => redis.on('error', reject));
  try {
    await Promise.race([failed, redis.connect().then(() => redis.ping())]);
  } finally {
    redis.disconnect();
  }
}
