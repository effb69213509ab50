import { z } from 'zod';
import type { Queryable } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import { MAX_LISTED } from './detail.js';
import { describeRecord, OWN_ASSIGNMENTS, recordsQuery, type RecordRow } from './records.js';
import { affiliationsQuery } from './ties.js';

const RECORD_PAGE = recordsQuery(
  `${OWN_ASSIGNMENTS} and (record_id, part) > ($2, $3) order by record_id, part limit $4`,
);

/** An entity's source records after a position, each with its own. */
export async function listRecords(db: Queryable, id: string, limit: number, after: readonly number[] = [0, 0]) {
  const { rows } = await db.query<[RecordRow[]]>({
    text: RECORD_PAGE,
    values: [id, ...after, limit],
    rowMode: 'array',
  });
  return rows[0][0].map((row) => ({ position: [row.record_id, row.part], record: describeRecord(row) }));
}

export const linkSchema = z
  .object({
    source: z.string(),
    source_pk: z.string(),
    match_source: z.string(),
    match_pk: z.string(),
    score: z.number(),
  })
  .meta({
    id: 'Link',
    example: { source: 'voters', source_pk: '17', match_source: 'donors', match_pk: '482', score: 0.998 },
  });

// `is true` gets a hashed look-up. As a join, planned for a few records, it compares every link with every record.
const LINKS = `
  with own as (${OWN_ASSIGNMENTS} order by record_id limit ${MAX_LISTED})
  select ls.name as source, lb.source_pk, rs.name as match_source, rb.source_pk as match_pk, link.probability as score
  from own l
  join link_score link on link.kind = $2 and (link.left_record, link.left_part) = (l.record_id, l.part)
  join bronze_record lb on lb.id = l.record_id join source ls on ls.id = lb.source_id
  join bronze_record rb on rb.id = link.right_record join source rs on rs.id = rb.source_id
  where ((link.right_record, link.right_part) in (select record_id, part from own)) is true
  order by score desc, l.record_id, link.right_record limit $3`;

export const MAX_LINKS = 2000;

/** The scored pairs among an entity's records, strongest first. */
export async function listLinks(db: Queryable, kind: KindName, id: string) {
  return (await db.query<z.infer<typeof linkSchema>>(LINKS, [id, kind, MAX_LINKS])).rows;
}

export const transactionSchema = z
  .object({
    source: z.string(),
    source_pk: z.string().describe("The key of the donor's record."),
    transaction_pk: z.string(),
    raw: z.record(z.string(), z.string()).nullable().describe('The whole row, unless it holds something suppressed.'),
  })
  .meta({
    id: 'Transaction',
    example: { source: 'itcont', source_pk: '9c41d07a', transaction_pk: '4021', raw: { TRANSACTION_AMT: '250' } },
  });

const TRANSACTIONS = `
  select x.source, x.source_pk, x.transaction_pk, x.load_id, x.line, l.header, x.cells::json,
    exists (select from assignment h where h.record_id = x.record_id and not h.served and h.to_version is null) as hidden
  from transaction_xref x join load l on l.id = x.load_id
  where x.record_id = any (array(select record_id from (${OWN_ASSIGNMENTS}) own))
    and (x.load_id, x.line, x.transaction_pk) > ($2, $3, $4)
  order by x.load_id, x.line, x.transaction_pk limit $5`;

type TransactionRow = Omit<z.infer<typeof transactionSchema>, 'raw'> & {
  load_id: number;
  line: number;
  header: string[];
  cells: string[];
  hidden: boolean;
};

/** The transactions behind an entity's donor records after a position, each with its own. */
export async function listTransactions(
  db: Queryable,
  id: string,
  limit: number,
  after: readonly unknown[] = [0, 0, ''],
) {
  const { rows } = await db.query<TransactionRow>(TRANSACTIONS, [id, ...after, limit]);
  return rows.map(({ load_id, line, header, cells, hidden, ...keys }) => ({
    position: [load_id, line, keys.transaction_pk],
    record: { ...keys, raw: hidden ? null : Object.fromEntries(header.map((column, at) => [column, cells[at] ?? ''])) },
  }));
}

const PEOPLE = `${affiliationsQuery('organization', '$1')} offset $2 limit $3`;

/** An organization's people after the first so many, each with its position. */
export async function listPeople(db: Queryable, id: string, limit: number, after = 0) {
  const { rows } = await db.query<Record<string, unknown>>(PEOPLE, [id, after, limit]);
  return rows.map((record, at) => ({ position: after + at + 1, record }));
}
