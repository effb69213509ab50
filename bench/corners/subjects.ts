import { MARTS } from '../../src/db/marts.js';
import type { Pool } from '../../src/db/pool.js';
import { KIND_NAMES, type KindName } from '../../src/kinds/fields.js';
import { KINDS } from '../../src/kinds/registry.js';
import type { Row } from './legislation.js';

/** An entity to ask about. */
export interface Subject {
  id: string;
  name: string;
  /** Its first few. */
  records: { source: string; source_pk: string; part: number }[];
  /** As a user's list would give it. */
  fields: Row;
}

export type Subjects = Record<KindName, { usual: Subject[]; largest: Subject }>;

const USUAL = 200;

const LISTED_COLUMNS: Record<KindName, string> = {
  person: 'full_name, city, state, zip5 as zip',
  organization: 'name, city, state, zip5 as zip',
  jurisdiction: 'name, type, state',
  bill: 'bill_number, title, state, session',
  meeting: 'event_title, event_date, jurisdiction, state',
  address: 'full_address as address',
};

async function readSubjects(pool: Pool, kind: KindName, order: string, limit: number): Promise<Subject[]> {
  const { name, idColumn } = MARTS[kind];
  const { rows } = await pool.query<Subject>(
    `select ${idColumn} as id, ${KINDS[kind].nameColumn} as name,
       (select json_strip_nulls(to_json(listed)) from (select ${LISTED_COLUMNS[kind]}) listed) as fields,
       (select json_agg(link) from (
          select source, source_pk, part from mdm_${kind}_source_link where ${idColumn} = entity.${idColumn} limit 3
        ) link) as records
     from (select * from ${name} where confidence >= 0.5 order by ${order} limit $1) entity`,
    [limit],
  );
  return rows;
}

/** For each kind, entities drawn at random, those of several records first; and the one with the most records. */
export async function drawSubjects(pool: Pool): Promise<Subjects> {
  const subjects = {} as Subjects;
  for (const kind of KIND_NAMES) {
    const usual = await readSubjects(pool, kind, `record_count = 1, hashtext(${MARTS[kind].idColumn})`, USUAL);
    const [largest] = await readSubjects(pool, kind, 'record_count desc', 1);
    subjects[kind] = { usual, largest };
  }
  return subjects;
}
