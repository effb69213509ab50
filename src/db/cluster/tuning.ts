import { availableParallelism, totalmem } from 'node:os';

/** The memory that this process may use, which in a container is less than the machine's. */
export const memoryMegabytes = (): number =>
  Math.floor(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20);

/** Server settings for bulk loads on a machine that is shared with the resolver. Commits stay durable. */
export function tuning(): Record<string, string | number> {
  const share = (divisor: number, least: number, most: number) =>
    `${Math.min(most, Math.max(least, Math.floor(memoryMegabytes() / divisor)))}MB`;
  return {
    shared_buffers: share(8, 128, 8192),
    effective_cache_size: share(2, 256, Infinity),
    maintenance_work_mem: share(24, 64, 2047),
    work_mem: share(384, 8, 256),
    max_connections: 200,
    max_parallel_maintenance_workers: Math.min(4, availableParallelism() - 1),
    random_page_cost: 1.1,
    // With no replica to feed, tables and indexes made in a transaction skip the log.
    wal_level: 'minimal',
    max_wal_senders: 0,
    wal_buffers: '64MB',
    max_wal_size: '8GB',
    checkpoint_timeout: '15min',
    // Containers give /dev/shm too little room for parallel queries.
    dynamic_shared_memory_type: 'mmap',
    // Statements and their details can hold names and addresses.
    log_min_error_statement: 'panic',
    log_error_verbosity: 'terse',
    log_checkpoints: 'off',
  };
}
