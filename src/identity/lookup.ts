import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { kindOfId, readId } from './id.js';
import { recordsAndParts } from './mention-key.js';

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
async function lookUpIds(db: Queryable, ids: readonly string[]): Promise<Map<string, IdStatus>> {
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

export interface Entity {
  kind: KindName;
  id: string;
}

/** The entity, served or not, that an id of any kind leads to. For stewards. */
export async function findEntity(db: Queryable, typed: string): Promise<Entity> {
  const kind = kindOfId(typed);
  const found = kind && (await lookUpId(db, kind, typed));
  if (!found || found.status === 'unknown') throw new UserError(`Nothing has the id "${typed}"`, 'not_found');
  if (found.status === 'retired') throw new UserError(`The ${kind} ${found.id} has no records any more`, 'not_found');
  return { kind, id: found.id };
}

/** Which of these ids a read key may be told of. */
export async function visibleIds(db: Queryable, ids: readonly (string | null)[]): Promise<Set<string>> {
  const statuses = await lookUpIds(
    db,
    [...new Set(ids)].filter((id) => id !== null),
  );
  return new Set(
    [...statuses].filter(([, { status }]) => status !== 'hidden' && status !== 'unknown').map(([id]) => id),
  );
}

export const sourceLinkSchema = z.object({
  id: z.string().describe("The entity's id."),
  source: z.string(),
  source_pk: z.string(),
  part: z.int().describe('Which of the entities that the row names, from 0.'),
  match_method: z.string(),
  match_probability: z.number(),
});
export type SourceLink = z.infer<typeof sourceLinkSchema>;

const linksOf = (kind: KindName) =>
  `select master_${kind}_id as id, source, source_pk, part, match_method, match_probability from mdm_${kind}_source_link`;

/** The key of a row's record: its own or, for a transaction, its donor's. */
export async function recordKeyOf(db: Queryable, source: string, key: string): Promise<string> {
  const { rows: lacking } = await db.query<{ id: number }>(
    'select id from source s where name = $1 and not exists (select from bronze_record where source_id = s.id and source_pk = $2)',
    [source, key],
  );
  if (lacking.length === 0) return key;
  // With the source's id as a value, only the tables of its own transactions are searched.
  const { rows } = await db.query<{ source_pk: string }>(
    'select source_pk from transaction_xref where source_id = $1 and transaction_pk = $2 limit 1',
    [lacking[0].id, key],
  );
  return rows.at(0)?.source_pk ?? key;
}

/** The served entities of one source row: one, or more where it names a couple. */
export async function linksOfRow(db: Queryable, kind: KindName, source: string, key: string): Promise<SourceLink[]> {
  const text = `${linksOf(kind)} where source = $1 and source_pk = $2 order by record_id, part`;
  return (await db.query<SourceLink>(text, [source, await recordKeyOf(db, source, key)])).rows;
}

/** The served entities of these mentions. */
export async function linksOfMentions(db: Queryable, kind: KindName, keys: readonly number[]): Promise<SourceLink[]> {
  const text = `${linksOf(kind)} join unnest($1::int[], $2::smallint[]) asked(record_id, part) using (record_id, part) order by 1, 2, 3`;
  return (await db.query<SourceLink>(text, recordsAndParts(keys))).rows;
}
