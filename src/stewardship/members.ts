import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import { recordKeyOf } from '../identity/lookup.js';
import { mentionKey, recordsAndParts } from '../identity/mention-key.js';
import type { KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';

export const recordReferenceSchema = z
  .object({
    source: z.string().min(1).max(200),
    source_pk: z.union([z.string().min(1).max(2000), z.int()]),
    part: z
      .int()
      .min(0)
      .max(255)
      .optional()
      .describe('Which of the entities that the row names. Default: the first, 0.'),
    record_id: z.int32().min(1).optional().describe('Needed only where rows of different entities share the key.'),
  })
  .meta({ id: 'RecordReference' });
export type RecordReference = z.infer<typeof recordReferenceSchema>;

/** A mention and the entity that it is in; none, if no run has seen it yet. */
export interface Member {
  key: number;
  entityId: string | null;
}

type MemberRow = { record_id: number; part: number; entity_id: string | null };
const toMember = (row: MemberRow): Member => ({ key: mentionKey(row.record_id, row.part), entityId: row.entity_id });

const UNDER_KEY = `
  select b.id as record_id, coalesce(a.part, $4, 0) as part, a.entity_id
  from source s
  join bronze_record b on b.source_id = s.id
  left join assignment a on a.record_id = b.id and a.part = coalesce($4::int, a.part) and a.kind = $3 and a.to_version is null
  where s.name = $1 and b.source_pk = $2 and ($5::int is null or b.id = $5)
    and (a.entity_id is not null or b.retired_by_load_id is null) and ($6::text is null or a.entity_id = $6)
  order by b.id`;

export const describeReference = ({ source, source_pk }: RecordReference): string =>
  `record "${source_pk}" of ${source}`;

/** The mentions under a source's key, or those of them in one entity. An update that no run has seen comes second. */
export async function findReferenced(
  db: Queryable,
  kind: KindName,
  reference: RecordReference,
  entityId?: string,
): Promise<Member[]> {
  const { source, source_pk, part = entityId ? null : 0, record_id } = reference;
  const key = await recordKeyOf(db, source, `${source_pk}`);
  const { rows } = await db.query<MemberRow>(UNDER_KEY, [source, key, kind, part, record_id, entityId]);
  if (rows.length === 0) {
    throw new UserError(`There is no ${describeReference(reference)}${entityId ? ` in ${entityId}` : ''}`, 'not_found');
  }
  const assigned = rows.filter((row) => row.entity_id);
  if (new Set(assigned.map((row) => row.entity_id)).size > 1) {
    const choices = assigned.map((row) => `${row.record_id} (${row.entity_id})`).join(', ');
    throw new UserError(
      `The ${describeReference(reference)} stands for several entities; give its record_id: ${choices}`,
      'conflict',
    );
  }
  return (assigned.length > 0 ? assigned : rows).map(toMember);
}

/** The present mentions of these entities, oldest first. */
export async function membersOf(db: Queryable, entityIds: readonly (string | null)[]): Promise<Member[]> {
  const { rows } = await db.query<MemberRow>(
    'select record_id, part, entity_id from assignment where entity_id = any($1) and to_version is null order by 1, 2',
    [[...new Set(entityIds)]],
  );
  return rows.map(toMember);
}

/** Those of these mentions that are in an entity. */
export async function findAssigned(db: Queryable, kind: KindName, keys: readonly number[]): Promise<Member[]> {
  const { rows } = await db.query<MemberRow>(
    `select record_id, part, entity_id from assignment join unnest($1::int[], $2::smallint[]) asked(record_id, part) using (record_id, part)
     where kind = $3 and to_version is null`,
    [...recordsAndParts(keys), kind],
  );
  return rows.map(toMember);
}
