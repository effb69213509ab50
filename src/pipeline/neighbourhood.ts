import type { Queryable } from '../db/pool.js';
import { keyAt, mentionKey, sqlNumbers } from '../identity/mention-key.js';
import type { Kind } from '../kinds/kind.js';
import { selectMentions, type Mentions } from '../linkage/mentions.js';
import { loadMentions } from './records.js';

/** Whole entities as they are published, with each row's entity. */
export interface Published {
  mentions: Mentions;
  entityIds: string[];
  served: boolean[];
}

type Member = [record: number, part: number, entityId: string, served: boolean];

// Each step is a probe of an index, whatever the planner believes of the table's size.
const MEMBERS = `
  select coalesce(json_agg(json_build_array(m.record_id, m.part, e.entity_id, m.served)), '[]') as members
  from (
    select distinct a.entity_id from unnest($2::int[]) r (id),
      lateral (select entity_id from assignment where record_id = r.id and kind = $1 and to_version is null offset 0) a
  ) e, lateral (
    select record_id, part, served from assignment
    where entity_id = e.entity_id and kind = $1 and to_version is null offset 0
  ) m`;

/** Every present member of the entities that these records belong to. */
export async function entitiesOf(db: Queryable, kind: Kind, recordIds: readonly number[]): Promise<Published> {
  const { rows } = await db.query<{ members: Member[] }>({
    name: 'entity-members',
    text: MEMBERS,
    values: [kind.name, sqlNumbers(recordIds)],
  });
  const members = new Map(rows[0].members.map((member) => [mentionKey(member[0], member[1]), member]));
  const loaded = await loadMentions(db, kind, [...new Set(rows[0].members.map(([record]) => record))]);

  const kept: number[] = [];
  const entityIds: string[] = [];
  const served: boolean[] = [];
  for (let row = 0; row < loaded.table.size; row++) {
    const member = members.get(keyAt(loaded, row));
    if (!member) continue;
    kept.push(row);
    entityIds.push(member[2]);
    served.push(member[3]);
  }
  return { mentions: kept.length === loaded.table.size ? loaded : selectMentions(loaded, kept), entityIds, served };
}

/** The rows' entities as small numbers, followed by -1 for `openRows` more rows. */
export function settledRows(entityIds: readonly string[], openRows: number): Int32Array {
  const numbers = new Map<string, number>();
  const settled = new Int32Array(entityIds.length + openRows).fill(-1);
  entityIds.forEach((id, row) => {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    settled[row] = numbers.get(id) as number;
  });
  return settled;
}
