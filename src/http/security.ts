import cors from '@fastify/cors';
import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import type { Config } from '../config.js';
import type { Api } from './api.js';
import { accessOf } from './auth.js';
import { HttpError } from './problems.js';

function contentSecurityPolicy({ NAMESAKE_BASEMAP_URL: basemap }: Config): string {
  const tiles = basemap ? ` ${new URL(basemap).origin}` : '';
  return [
    "default-src 'self'",
    `connect-src 'self'${tiles}`,
    `img-src 'self' data: blob:${tiles}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Headers for every answer. A route may replace any of them. */
export async function setSecurityHeaders(api: Api, config: Config): Promise<void> {
  const headers = {
    'content-security-policy': contentSecurityPolicy(config),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-store',
  };
  api.addHook('onRequest', (request, reply, done) => {
    reply.headers(headers).header('x-request-id', request.id);
    done();
  });
  if (config.NAMESAKE_CORS_ORIGINS.length === 0) return;
  await api.register(cors, {
    origin: config.NAMESAKE_CORS_ORIGINS,
    methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: ['retry-after', 'x-request-id', 'content-disposition'],
    maxAge: 3600,
  });
}

/** Counts requests by key, or by address for callers who have none. Each process keeps its own count. */
export async function limitRates(api: Api, config: Config): Promise<void> {
  const limitOf = ({ caller }: FastifyRequest) =>
    caller.role === 'anonymous' ? config.NAMESAKE_PUBLIC_RATE_LIMIT : config.NAMESAKE_RATE_LIMIT;
  await api.register(rateLimit, {
    timeWindow: 60_000,
    cache: 100_000,
    max: limitOf,
    keyGenerator: ({ caller, ip }) => (caller.role === 'anonymous' ? normalizeIP(ip) : `key ${caller.id}`),
    allowList: (request) =>
      limitOf(request) === 0 || accessOf(request.routeOptions.url, request.routeOptions.config.access) === 'open',
    errorResponseBuilder: (_request, { max, after }) =>
      new HttpError(429, `The limit is ${max} requests a minute; try again in ${after}`),
  });
}
