import { hash, randomBytes } from 'node:crypto';
import { and, eq, getTableColumns, isNull, sql } from 'drizzle-orm';
import { UserError } from '../normalize/errors.js';
import { LOCKS } from './locks.js';
import { inTransaction, orm, type Pool, type Queryable } from './pool.js';
import { apiKey, type ROLES } from './schema/keys.js';

export type Role = (typeof ROLES)[number];

const SIGN_IN_HOURS = 12;
const { hash: _hash, ...shown } = getTableColumns(apiKey);
const usable = sql`revoked_at is null and (expires_at is null or expires_at > now())`;

export const hashKey = (secret: string): string => hash('sha256', secret);

/** Makes a key and gives its secret, which is not stored. */
export async function createKey(db: Queryable, name: string, role: Role, hours?: number): Promise<string> {
  const secret = `nsk_${randomBytes(24).toString('base64url')}`;
  const expires_at = hours === undefined ? null : sql`now() + ${hours} * interval '1 hour'`;
  await orm(db)
    .insert(apiKey)
    .values({ name, role, hash: hashKey(secret), expires_at });
  return secret;
}

/** An admin key for a link to the console. A link lingers in terminals and browsers, so its key expires. */
export const createSignInKey = (db: Queryable): Promise<string> => createKey(db, 'console', 'admin', SIGN_IN_HOURS);

/** Makes an admin key if there is no lasting one. */
export const createFirstKey = (pool: Pool): Promise<string | undefined> =>
  inTransaction(pool, async (client) => {
    await client.query('select pg_advisory_xact_lock($1)', [LOCKS.firstKey]);
    const lasting = and(eq(apiKey.role, 'admin'), isNull(apiKey.revoked_at), isNull(apiKey.expires_at));
    return (await orm(client).$count(apiKey, lasting)) > 0 ? undefined : createKey(client, 'admin', 'admin');
  });

export async function findKey(db: Queryable, keyHash: string) {
  const keys = await orm(db)
    .select(shown)
    .from(apiKey)
    .where(and(eq(apiKey.hash, keyHash), usable));
  return keys.at(0);
}

export const listKeys = (db: Queryable) => orm(db).select(shown).from(apiKey).where(usable).orderBy(apiKey.id);

/** Revokes the key with this id or secret, or every key with this name. */
export async function revokeKeys(db: Queryable, which: string) {
  const revoked = await orm(db)
    .update(apiKey)
    .set({ revoked_at: sql`now()` })
    .where(and(usable, sql`(id::text = ${which} or name = ${which} or hash = ${hashKey(which)})`))
    .returning(shown);
  if (revoked.length === 0) throw new UserError('No key in use has that id, name or secret', 'not_found');
  return revoked;
}
