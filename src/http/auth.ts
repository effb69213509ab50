import type { FastifyRequest } from 'fastify';
import { findKey, hashKey } from '../db/keys.js';
import type { Access, Api, Caller, Services } from './api.js';
import { HttpError } from './problems.js';

/** How long a key is believed without asking the database, and so how long one outlives its revocation. */
const KEY_CACHE_MS = 500;
const ANONYMOUS: Caller = { name: 'anonymous', role: 'anonymous' };

export function accessOf(url: string | undefined, declared: Access | undefined): Access {
  if (declared) return declared;
  if (url?.startsWith('/v1/admin')) return 'admin';
  return url?.startsWith('/v1') ? 'read' : 'open';
}

function keyChecker({ pool, config }: Services): (secret: string) => Promise<Caller | undefined> {
  const known = new Map<string, { caller: Caller; until: number }>();
  if (config.NAMESAKE_ADMIN_KEY) {
    known.set(hashKey(config.NAMESAKE_ADMIN_KEY), { caller: { name: 'admin', role: 'admin' }, until: Infinity });
  }
  return async (secret) => {
    const hash = hashKey(secret);
    const now = performance.now();
    const cached = known.get(hash);
    if (cached && cached.until > now) return cached.caller;
    const key = await findKey(pool, hash);
    if (key) known.set(hash, { caller: key, until: now + KEY_CACHE_MS });
    else known.delete(hash);
    return key;
  };
}

function credentialsOf({ headers, query, routeOptions }: FastifyRequest): string | undefined {
  const { key } = query as { key?: unknown };
  return headers.authorization ?? (key && routeOptions.config.keyInQuery ? `Bearer ${key}` : undefined);
}

/** Sets `request.caller`, and refuses a caller who may not use the route, before any body is read. */
export function requireKeys(api: Api, services: Services): void {
  const check = keyChecker(services);
  api.decorateRequest('caller');
  api.addHook('onRequest', async (request: FastifyRequest) => {
    request.caller = ANONYMOUS;
    const access = accessOf(request.routeOptions.url, request.routeOptions.config.access);
    const header = credentialsOf(request);
    if (access === 'open' || (access === 'public' && services.config.NAMESAKE_PUBLIC && !header)) return;
    const secret = /^Bearer +(\S+)$/i.exec(header ?? '')?.[1];
    if (!secret) throw new HttpError(401, 'Send an API key in the header "Authorization: Bearer KEY"');
    const caller = await check(secret);
    if (!caller) throw new HttpError(401, 'This API key is unknown, expired or revoked');
    request.caller = caller;
    if (access === 'admin' && caller.role !== 'admin') throw new HttpError(403, 'This route needs an admin key');
  });
}
