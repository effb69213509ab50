import type { Queryable } from '../db/pool.js';
import type { source as sourceTable } from '../db/schema/bronze.js';
import type { Marks } from '../db/schema/pipeline.js';
import { sqlNumbers } from '../identity/mention-key.js';
import { fieldsOf, profileOf } from '../ingest/fields.js';
import { conformBatch, type MentionsByKind } from '../kinds/conform.js';
import type { KindName } from '../kinds/fields.js';
import type { Kind, RecordBatch } from '../kinds/kind.js';
import { concatMentions, type Mentions } from '../linkage/mentions.js';
import { batchStats, type BatchStats } from './source-stats.js';

/** Records read in one query, and conformed by one task. */
export const CHUNK_RECORDS = 100_000;

/** Whether the bronze record `r` is live as far as its source's mark `m` has seen. */
const LIVE_AT_MARKS = `
  r.load_id <= m.load and (r.retired_by_load_id is null or r.retired_by_load_id > m.load)`;
const JOIN_MARKS = 'join unnest($1::int[], $2::int[]) m (source_id, load) on m.source_id = r.source_id';
const markValues = (marks: Marks): number[][] => [
  Object.keys(marks).map(Number),
  Object.values(marks).map((mark) => mark?.load ?? 0),
];

interface LoadRows {
  source: typeof sourceTable.$inferSelect;
  header: string[];
  records: string;
  keys: string[];
  cells: string;
}

// Each load's rows come as one JSON text, which parses several times faster than a result row for each.
const byLoad = (records: string): string => `
  select to_json(s) as source, l.header, g.records, g.keys, g.cells
  from (
    select load_id, string_agg(id::text, ',') as records, json_agg(source_pk) as keys, string_agg(cells, ',') as cells
    from (${records}) r group by load_id
  ) g join load l on l.id = g.load_id join source s on s.id = l.source_id
  order by l.id`;

const BY_IDS = byLoad('select * from bronze_record where id = any($1::int[])');
const BY_RANGE = byLoad(
  `select r.* from bronze_record r ${JOIN_MARKS} where r.id >= $3 and r.id < $4 and ${LIVE_AT_MARKS}`,
);

const toBatch = ({ source, header, records, keys, cells }: LoadRows): RecordBatch => ({
  source: profileOf(source),
  fields: fieldsOf(source, header, JSON.parse(`[${cells}]`) as string[][]),
  keys,
  records: Uint32Array.from(JSON.parse(`[${records}]`) as number[]),
});

/** The live records whose ids are from `from` up to `to`. */
export async function readRange(db: Queryable, marks: Marks, from: number, to: number): Promise<RecordBatch[]> {
  const { rows } = await db.query<LoadRows>(BY_RANGE, [...markValues(marks), from, to]);
  return rows.map(toBatch);
}

/** These records, live or retired. */
export async function* readRecords(db: Queryable, recordIds: ArrayLike<number>): AsyncGenerator<RecordBatch> {
  const ids = Uint32Array.from(recordIds).sort();
  for (let from = 0; from < ids.length; from += CHUNK_RECORDS) {
    const values = [sqlNumbers(ids.subarray(from, from + CHUNK_RECORDS))];
    const { rows } = await db.query<LoadRows>({ name: 'records-by-id', text: BY_IDS, values });
    for (const row of rows) yield toBatch(row);
  }
}

export interface Conformance {
  stats: BatchStats[];
  mentionsOf: (kind: KindName) => Mentions;
}

export async function conformAll(
  batches: Iterable<RecordBatch> | AsyncIterable<RecordBatch>,
  kinds: Kind[],
): Promise<Conformance> {
  const conformed: MentionsByKind[] = [];
  const stats: BatchStats[] = [];
  for await (const batch of batches) {
    const mentions = conformBatch(batch, kinds);
    conformed.push(mentions);
    stats.push(batchStats(batch, mentions));
  }
  return { stats, mentionsOf: (kind) => concatMentions(conformed.flatMap((batch) => batch[kind] ?? [])) };
}

/** Conforms these records again from bronze, which costs less than to have stored what they conform to. */
export async function loadMentions(db: Queryable, kind: Kind, recordIds: ArrayLike<number>): Promise<Mentions> {
  const pieces: Mentions[] = [];
  for await (const batch of readRecords(db, recordIds)) pieces.push(conformBatch(batch, [kind])[kind.name] as Mentions);
  return concatMentions(pieces);
}
