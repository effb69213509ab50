import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Pool } from '../db/pool.js';
import { RUN_STATUSES } from '../db/schema/runs.js';
import { countWorkers } from '../jobs/sessions.js';
import type { Api } from './api.js';

const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

function databaseGauges(registry: Registry, pool: Pool): () => Promise<void> {
  const gauge = (name: string, help: string, labelNames: string[] = []) =>
    new Gauge({ name: `namesake_${name}`, help, labelNames, registers: [registry] });
  const up = gauge('database_up', 'Whether PostgreSQL answered this scrape.');
  const waiting = gauge('database_waiting_requests', 'Requests waiting for a connection.');
  const runs = gauge('runs', 'Runs by status.', ['status']);
  const workers = gauge('workers', 'Workers connected to the database.');
  const success = gauge('last_success_timestamp_seconds', 'When the last run that published ended.');
  const duration = gauge('last_success_duration_seconds', 'How long that run took.');
  return async () => {
    waiting.set(pool.waitingCount);
    try {
      const counts = await pool.query<{ status: string; runs: number }>(
        'select status, count(*)::int as runs from run group by 1',
      );
      for (const status of RUN_STATUSES)
        runs.set({ status }, counts.rows.find((row) => row.status === status)?.runs ?? 0);
      const { rows } = await pool.query<{ ended: number; took: number }>(
        `select date_part('epoch', finished_at) as ended, date_part('epoch', finished_at - started_at) as took
         from run where status = 'succeeded' and not dry_run order by finished_at desc limit 1`,
      );
      success.set(rows.at(0)?.ended ?? 0);
      duration.set(rows.at(0)?.took ?? 0);
      workers.set(await countWorkers(pool));
      up.set(1);
    } catch {
      up.set(0);
    }
  };
}

/** Prometheus metrics at /metrics. They hold counts and route patterns, and no data. */
export function serveMetrics(api: Api, pool: Pool): void {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const refresh = databaseGauges(registry, pool);
  const requests = new Histogram({
    name: 'namesake_http_request_duration_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: BUCKETS,
    registers: [registry],
  });
  api.addHook('onResponse', ({ method, routeOptions }, reply, done) => {
    requests.observe({ method, route: routeOptions.url ?? 'none', status: reply.statusCode }, reply.elapsedTime / 1000);
    done();
  });
  api.get('/metrics', async (_request, reply) => {
    await refresh();
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}
