import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import type { Queryable } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';
import { martShape } from './columns.js';
import { describeRecord, OWN_ASSIGNMENTS, recordsQuery, sourceRecordSchema, type RecordRow } from './records.js';

/** No list in an entity's detail is longer. Its records can be paged through by a route of their own. */
export const MAX_LISTED = 500;

/** A list of what an entity is tied to. */
export interface Tie {
  schema: z.ZodType;
  /** Selects rows of `schema`, in order, for the entity whose id is `entity.ID_COLUMN`. */
  select: string;
}

export type Detail = Record<string, unknown> & { id: string };

const lineageSchema = z
  .record(
    z.string(),
    z.object({ source: z.string().nullable(), source_pk: z.string().nullable(), pinned: z.boolean() }),
  )
  .describe('For each golden field, the record that it came from, unless a steward pinned it.');

/** The mart's `sources` and `lineage` give way to fuller forms. */
export const goldenColumns = (kind: KindName): string[] =>
  MARTS[kind].columns.filter((column) => !['content_hash', 'name_keys', 'lineage', 'sources'].includes(column));

export const detailShape = (kind: KindName, ties: Record<string, Tie>) => ({
  id: z.string(),
  full_name: z.string(),
  ...martShape(kind, goldenColumns(kind)),
  lineage: lineageSchema,
  sources: z.array(sourceRecordSchema).describe(`Up to ${MAX_LISTED} of its \`record_count\` records.`),
  ...Object.fromEntries(Object.entries(ties).map(([name, tie]) => [name, z.array(tie.schema)])),
});

type Row = Detail & { lineage: Record<string, number>; sources: RecordRow[] };

/** Reads an entity's golden record, source records and ties in one statement, and so from one published version. */
export function detailReader(kind: KindName, ties: Record<string, Tie>) {
  const { name, idColumn } = MARTS[kind];
  // Where not all records fit, those that gave a golden value come first.
  const records = recordsQuery(`${OWN_ASSIGNMENTS}
    order by entity.record_count > ${MAX_LISTED} and record_id::text <> all (array(select value from json_each_text(entity.lineage))),
      record_id limit ${MAX_LISTED}`);
  const lists = Object.entries(ties).map(
    ([tie, { select }]) =>
      `, (select coalesce(json_agg(tie), '[]') from (${select} limit ${MAX_LISTED}) tie) as ${tie}`,
  );
  const golden = goldenColumns(kind).filter((column) => column !== 'full_name');
  const text = `
    select to_json(detail) as detail from (
      select ${idColumn} as id, ${KINDS[kind].nameColumn} as full_name, ${golden.join()}, lineage, (${records}) as sources
        ${lists.join('')}
      from ${name} entity where ${idColumn} = (select $1::text collate "C")
    ) detail`;

  /** Takes an id in its stored form. */
  return async (db: Queryable, id: string): Promise<Detail | undefined> => {
    const { rows } = await db.query<{ detail: Row }>({ name: `detail_${kind}`, text, values: [id] });
    if (rows.length === 0) return undefined;
    const { detail } = rows[0];
    const sources = detail.sources.map(describeRecord);
    const lineage = Object.entries(detail.lineage).map(([field, record]) => {
      const origin = sources[detail.sources.findIndex(({ record_id }) => record_id === record)] as
        (typeof sources)[0] | undefined;
      return [
        field,
        { source: origin?.source ?? null, source_pk: origin?.source_pk ?? null, pinned: record === 0 },
      ] as const;
    });
    return { ...detail, lineage: Object.fromEntries(lineage), sources };
  };
}
