import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import { ACTIONS } from '../db/schema/stewardship.js';
import { KIND_NAMES, type KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import type { Action } from './standing.js';

/** A decision on a large entity can have thousands of records. */
const RECORDS_SHOWN = 200;

export const decisionSchema = z.object({
  id: z.int(),
  kind: z.enum(KIND_NAMES),
  action: z.enum(ACTIONS),
  entity_ids: z.array(z.string()).describe('The entities that its records are in now.'),
  records: z
    .array(
      z.object({
        source: z.string(),
        source_pk: z.string(),
        part: z.int(),
        side: z.int().describe('`different` and `split` keep records of different sides apart.'),
        former_id: z.string().nullable().describe('Its entity just before the decision.'),
        lost: z.boolean().describe('The row has left its source, and no other has succeeded it.'),
      }),
    )
    .describe(`The first ${RECORDS_SHOWN} of the records that it was made on.`),
  field: z.string().nullable(),
  values: z.record(z.string(), z.string()).nullable(),
  note: z.string().nullable(),
  decided_by: z.string(),
  decided_at: z.iso.datetime(),
  undone_by: z.string().nullable(),
  undone_at: z.iso.datetime().nullable(),
});
export type Decision = z.infer<typeof decisionSchema>;

export interface LogQuery {
  kind?: KindName;
  action?: Action;
  /** Decisions on records that this entity has or had. */
  entityId?: string;
  /** Only those that have not been undone. */
  standing?: boolean;
  before?: number;
  limit: number;
}

/** Joins the mention `r` to each `member` of its line, if it has one. */
const lineMembers = (kind: string) => `
  left join succession own on (own.record_id, own.part, own.kind) = (r.record_id, r.part, ${kind})
  left join succession member on (member.line, member.kind) = (own.line, own.kind)`;
const MEMBER = 'coalesce(member.record_id, r.record_id), coalesce(member.part, r.part)';

const PRESENT_ENTITIES = `
  select distinct a.entity_id from decision_record r ${lineMembers('d.kind')}
  join assignment a on (a.record_id, a.part, a.kind) = (${MEMBER}, d.kind)
  where r.decision_id = d.id and a.to_version is null order by 1`;

/** Starts from the entity's records, so that the length of the log does not matter. */
const DECISIONS_ON_ENTITY = `
  select distinct decision.id from assignment r ${lineMembers('r.kind')}
  join decision_record decided on (decided.record_id, decided.part) = (${MEMBER})
  join decision on decision.id = decided.decision_id and decision.kind = r.kind
  where r.entity_id = $5`;

const LOG = `
  select d.id, d.kind, d.action, d.field, d.values, d.note, d.decided_by, d.decided_at, d.undone_by, d.undone_at,
    array(${PRESENT_ENTITIES}) as entity_ids,
    (select json_agg(shown) from (
      select s.name as source, b.source_pk, r.part, r.side, r.entity_id as former_id,
        b.retired_by_load_id is not null and not exists (
          select from (values (1)) one ${lineMembers('d.kind')}
          join assignment a on a.record_id = coalesce(member.record_id, r.record_id) and a.kind = d.kind and a.to_version is null
        ) as lost
      from (select * from decision_record where decision_id = d.id order by side desc, record_id, part limit ${RECORDS_SHOWN}) r
      join bronze_record b on b.id = r.record_id join source s on s.id = b.source_id
      order by r.side desc, r.record_id, r.part) shown) as records
  from decision d
  where ($1::text is null or d.kind = $1) and ($2::text is null or d.action = $2) and ($3::bigint is null or d.id < $3)
    and (not $4 or d.undone_at is null)
    and ($5::text is null or d.id = any(array(${DECISIONS_ON_ENTITY})))
  order by d.id desc limit $6`;

type LogRow = Omit<Decision, 'decided_at' | 'undone_at'> & { decided_at: Date; undone_at: Date | null };

/** Latest first. */
export async function readLog(db: Queryable, query: LogQuery): Promise<Decision[]> {
  const { kind, action, before, standing = false, entityId, limit } = query;
  const { rows } = await db.query<LogRow>(LOG, [kind, action, before, standing, entityId?.toUpperCase(), limit]);
  return rows.map((row) => ({
    ...row,
    records: row.records.sort((a, b) => a.side - b.side),
    decided_at: row.decided_at.toISOString(),
    undone_at: row.undone_at?.toISOString() ?? null,
  }));
}

export async function readDecision(db: Queryable, id: number): Promise<Decision> {
  const found = (await readLog(db, { before: id + 1, limit: 1 })).at(0);
  if (found?.id !== id) throw new UserError(`There is no decision ${id}`, 'not_found');
  return found;
}
