import { availableParallelism, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { UserError } from './normalize/errors.js';

const commaList = z
  .string()
  .transform((text) =>
    text
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean),
  )
  .default([]);
const count = z.coerce.number().int().min(0);

const environment = z.object({
  NAMESAKE_HOME: z
    .string()
    .transform((path) => resolve(path))
    .default(() => join(homedir(), '.namesake')),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'expected a postgresql:// URL')
    .optional(),
  REDIS_URL: z
    .string()
    .regex(/^rediss?:\/\//, 'expected a redis:// or rediss:// URL')
    .optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: count.max(65_535).default(3000),
  NAMESAKE_ADMIN_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'expected printable ASCII with no spaces')
    .optional(),
  LOG_LEVEL: z.enum(['silent', 'fatal', 'error', 'warn', 'info', 'debug']).default('info'),
  NAMESAKE_THREADS: count
    .min(1)
    .max(256)
    .default(() => Math.min(8, availableParallelism())),
  /** How long a silent worker keeps its task before another takes it. */
  NAMESAKE_STALL_SECONDS: z.coerce.number().min(0.5).default(10),
  /** How long requests and tasks have to finish after SIGTERM. */
  NAMESAKE_DRAIN_SECONDS: z.coerce.number().min(0).default(20),
  /** Opens the routes that allow it to callers with no key. */
  NAMESAKE_PUBLIC: z.stringbool().default(false),
  NAMESAKE_CORS_ORIGINS: commaList,
  /** Addresses or ranges of the proxies whose X-Forwarded-For is believed. */
  NAMESAKE_TRUSTED_PROXIES: commaList,
  /** Requests a minute for each key, and for each address that has none; 0 lifts the limit. */
  NAMESAKE_RATE_LIMIT: count.default(1_200_000),
  NAMESAKE_PUBLIC_RATE_LIMIT: count.default(300),
  /** A raster tile template, such as https://tiles.example.org/{z}/{x}/{y}.png, to draw under the console's map. */
  NAMESAKE_BASEMAP_URL: z.url({ protocol: /^https?$/ }).optional(),
});

export type Config = z.infer<typeof environment>;

/** Reads the settings of this process. A variable that is empty counts as unset. */
export function readConfig(variables: NodeJS.ProcessEnv = process.env): Config {
  const result = environment.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)));
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new UserError(`${String(path[0])} is not valid: ${message}`);
}

/** The URL at which this machine reaches a server that listens on `host`. */
export function originOf(host: string, port: number): string {
  const name = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}
