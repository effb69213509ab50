import { readIntegers } from '../db/integers.js';
import type { Queryable } from '../db/pool.js';
import type { Marks } from '../db/schema/pipeline.js';

export interface ChangedRecords {
  added: Uint32Array;
  retired: Uint32Array;
}

const SPANS = 'unnest($1::int[], $2::int[], $3::int[]) m (source_id, seen, load)';
const loadsIn = 'load l on l.source_id = m.source_id and l.id > m.seen and l.id <= m.load';

// A row that came and went between two runs is neither added nor retired.
const CHANGED = `
  select true as added, r.id, r.source_id, r.source_pk from ${SPANS} join ${loadsIn} join bronze_record r on r.load_id = l.id
  where r.load_id = any($4::int[]) and (r.retired_by_load_id is null or r.retired_by_load_id > m.load)
  union all
  select false, r.id, r.source_id, r.source_pk from ${SPANS} join ${loadsIn} join bronze_record r on r.retired_by_load_id = l.id
  where r.retired_by_load_id = any($4::int[]) and r.load_id <= m.seen`;

async function spanValues(db: Queryable, seen: Marks, now: Marks): Promise<number[][]> {
  const sources = Object.keys(now).map(Number);
  const spans = [sources, sources.map((id) => seen[id]?.load ?? 0), sources.map((id) => now[id]?.load ?? 0)];
  // Named one by one, the loads are planned as the few rows that they are.
  const { rows } = await db.query<{ id: number }>(`select l.id from ${SPANS} join ${loadsIn}`, spans);
  return [...spans, rows.map((row) => row.id)];
}

export async function changedRecords(db: Queryable, seen: Marks, now: Marks): Promise<ChangedRecords> {
  const [ids, isAdded] = await readIntegers(
    db,
    ['id', 'added::int'],
    `(${CHANGED}) c`,
    await spanValues(db, seen, now),
  );
  return { added: ids.filter((_, at) => isAdded[at]), retired: ids.filter((_, at) => !isAdded[at]) };
}

/** Where a key lost one record and gained one: `retired[i]` gave way to `added[i]`. */
export async function replacedRecords(db: Queryable, seen: Marks, now: Marks): Promise<ChangedRecords> {
  const [retired, added] = await readIntegers(
    db,
    ['old', 'new'],
    `(select min(id) as old, max(id) as new from (${CHANGED}) c
      group by source_id, source_pk having count(*) = 2 and count(*) filter (where added) = 1) pair`,
    await spanValues(db, seen, now),
  );
  return { added, retired };
}

export interface ChangeCount {
  source_id: number;
  added: number;
  retired: number;
}

export async function countChanges(db: Queryable, seen: Marks, now: Marks): Promise<ChangeCount[]> {
  const { rows } = await db.query<ChangeCount>(
    `select source_id, count(*) filter (where added)::int as added, count(*) filter (where not added)::int as retired
     from (${CHANGED}) c group by source_id`,
    await spanValues(db, seen, now),
  );
  return rows;
}
