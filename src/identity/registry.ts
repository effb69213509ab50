import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { formatId, idValue } from './id.js';
import { mentionKey, recordsAndParts } from './mention-key.js';

/** One stay of a mention, or of another in its line, in an entity. */
export interface Stay {
  /** The mention that stayed there. */
  key: number;
  id: number;
  from: number;
  /** Null while it lasts. */
  to: number | null;
}

const TRAILS = `
  with asked(record_id, part) as (select * from unnest($1::int[], $2::smallint[])),
  members as (
    select record_id, part, record_id as member_id, part as member_part from asked
    union all
    select asked.record_id, asked.part, other.record_id, other.part
    from asked
    join succession own on (own.record_id, own.part, own.kind) = (asked.record_id, asked.part, $3)
    join succession other on (other.line, other.kind) = (own.line, own.kind) and other.record_id < own.record_id
  )
  select m.record_id, m.part, m.member_id, m.member_part, a.entity_id, a.from_version, a.to_version
  from members m
  join assignment a on (a.record_id, a.part, a.kind) = (m.member_id, m.member_part, $3)
  order by a.to_version desc nulls first, a.from_version desc, a.record_id desc`;

/** Where each of these mentions and its predecessors have been, latest first. */
export async function readTrails(db: Queryable, kind: KindName, keys: readonly number[]): Promise<Map<number, Stay[]>> {
  const trails = new Map<number, Stay[]>();
  if (keys.length === 0) return trails;
  const { rows } = await db.query<[number, number, number, number, string, number, number | null]>({
    text: TRAILS,
    values: [...recordsAndParts(keys), kind],
    rowMode: 'array',
  });
  for (const [record, part, memberRecord, memberPart, id, from, to] of rows) {
    const key = mentionKey(record, part);
    const trail = trails.get(key) ?? [];
    trail.push({ key: mentionKey(memberRecord, memberPart), id: idValue(id), from, to });
    trails.set(key, trail);
  }
  return trails;
}

export interface Ending {
  /** 0 for an id that was retired. */
  into: number;
  version: number;
}

/** The endings of these ids, and of the ids that were merged into them. */
export async function readEndings(db: Queryable, kind: KindName, ids: Iterable<number>): Promise<Map<number, Ending>> {
  const asked = Array.from(ids, (id) => formatId(kind, id));
  if (asked.length === 0) return new Map();
  const { rows } = await db.query<{ id: string; merged_into: string | null; version: number }>(
    'select id, merged_into, version from ended_id where id = any($1) or merged_into = any($1)',
    [asked],
  );
  return new Map(
    rows.map((row) => [
      idValue(row.id),
      { into: row.merged_into ? idValue(row.merged_into) : 0, version: row.version },
    ]),
  );
}

/** The version in which each id was minted. */
export async function readBirths(db: Queryable, kind: KindName, ids: readonly number[]): Promise<Map<number, number>> {
  if (ids.length === 0) return new Map();
  const { rows } = await db.query<{ id: string; version: number }>(
    'select entity_id as id, min(from_version) as version from assignment where entity_id = any($1) group by 1',
    [ids.map((id) => formatId(kind, id))],
  );
  return new Map(rows.map((row) => [idValue(row.id), row.version]));
}

export async function findMinted(db: Queryable, ids: readonly string[]): Promise<Set<string>> {
  const { rows } = await db.query<{ id: string }>(
    'select distinct entity_id as id from assignment where entity_id = any($1)',
    [`{${ids.join(',')}}`],
  );
  return new Set(rows.map((row) => row.id));
}

/** A kind has a model from the first time that it is published with any record. */
export async function hasMinted(db: Queryable, kind: KindName): Promise<boolean> {
  const { rows } = await db.query('select from kind_state where kind = $1 and model_id is not null', [kind]);
  return rows.length > 0;
}
