import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Config } from '../config.js';
import type { Role } from '../db/keys.js';
import type { Pool } from '../db/pool.js';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface Services {
  pool: Pool;
  config: Config;
}

/** Adds one area's routes. Each has a scope of its own, so its body parsers and hooks reach no other. */
export type Routes = (api: Api, services: Services) => void | Promise<void>;

export interface Caller {
  /** Of its stored key. */
  id?: number;
  /** What its actions are attributed to. */
  name: string;
  role: Role | 'anonymous';
}

/** Who may call a route. `public` needs a read key unless NAMESAKE_PUBLIC is set; `open` never needs one. */
export type Access = 'open' | 'public' | Role;

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
  interface FastifyContextConfig {
    /** By default `admin` under /v1/admin, `read` elsewhere under /v1, and `open` outside it. */
    access?: Access;
    /** Also takes the key from `?key=`, for clients that cannot send a header. */
    keyInQuery?: boolean;
  }
}
