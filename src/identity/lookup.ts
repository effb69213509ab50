import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { readId } from './id.js';

/** `hidden` is an entity that is suppressed or not served. To a read key it must look the same as `unknown`. */
export type IdStatus =
  | { status: 'live'; id: string }
  | { status: 'merged'; id: string }
  | { status: 'hidden'; id: string }
  | { status: 'retired'; id: string }
  | { status: 'unknown' };

const STATUSES = `
  select asked.id as asked, final.id, ended.id is not null as retired,
    coalesce(ended.served, (select bool_or(served) from assignment where entity_id = final.id and to_version is null)) as served
  from unnest($1::text[]) asked(id)
  left join ended_id own on own.id = asked.id
  cross join lateral (select coalesce(own.merged_into, asked.id collate "C") as id) final
  left join ended_id ended on ended.id = final.id`;

/** What became of each of these ids, which are in their stored form. A `merged` status has the id that lives on. */
export async function lookUpIds(db: Queryable, ids: readonly string[]): Promise<Map<string, IdStatus>> {
  const { rows } = await db.query<{ asked: string; id: string; retired: boolean; served: boolean | null }>(STATUSES, [
    ids,
  ]);
  const statusOf = ({ asked, id, retired, served }: (typeof rows)[number]): IdStatus => {
    if (served === null || (retired && !served)) return { status: 'unknown' };
    if (!served) return { status: 'hidden', id };
    return { status: retired ? 'retired' : asked === id ? 'live' : 'merged', id };
  };
  return new Map(rows.map((row) => [row.asked, statusOf(row)]));
}

/** What became of an id as a user typed it. */
export async function lookUpId(db: Queryable, kind: KindName, typed: string): Promise<IdStatus> {
  const id = readId(kind, typed);
  return (id && (await lookUpIds(db, [id])).get(id)) || { status: 'unknown' };
}

/** The entity that an id leads to, served or not. For stewards. */
export async function presentId(db: Queryable, kind: KindName, typed: string): Promise<string> {
  const found = await lookUpId(db, kind, typed);
  if (found.status === 'unknown') throw new UserError(`No ${kind} has the id ${typed}.`, 'not_found');
  if (found.status === 'retired') throw new UserError(`The ${kind} ${found.id} has no records any more.`, 'not_found');
  return found.id;
}
