import { z } from 'zod';
import type { Queryable } from '../../db/pool.js';
import { UNMATCHED } from '../../linkage/rule-ladder/resolution.js';
import { filterSchema } from '../names/filters.js';
import { isAmongNextRows } from './next-rows.js';

export const crosswalkRowSchema = z
  .object({
    source: z.string(),
    source_pk: z.string(),
    name: z.string().nullable(),
    type: z.string().nullable(),
    state: z.string().nullable(),
    is_reference: z.boolean().describe("The row is a person's, organization's, bill's or meeting's."),
    master_jurisdiction_id: z.string(),
    master_name: z.string(),
    match_method: z.string(),
    match_confidence: z.number().nullable().describe('Null for an unmatched row, which is a master of its own.'),
    record_id: z.int(),
  })
  .meta({
    id: 'CrosswalkRow',
    example: {
      ...{
        source: 'websites',
        source_pk: '17',
        name: 'City of Tarnwick',
        type: 'city',
        state: 'OH',
        is_reference: false,
      },
      ...{ master_jurisdiction_id: 'J7KQ2XD', master_name: 'Tarnwick city', match_method: 'domain' },
      ...{ match_confidence: 0.95, record_id: 17 },
    },
  });

export const crosswalkFilters = z.object({
  source: z.string().max(200).optional(),
  state: filterSchema.shape.state.describe('A code or a name.'),
  method: z.string().max(100).optional().describe('A `match_method`.'),
});
type CrosswalkFilters = z.infer<typeof crosswalkFilters>;

const FILTERED = `($4::text is null or facts ->> 'state' = $4) and ($5::text is null or match_method = $5)`;

/** Rows in the order in which they were loaded, after the one whose `record_id` is `after`. */
export async function listCrosswalk(db: Queryable, filters: CrosswalkFilters, limit: number | null, after = 0) {
  const { rows } = await db.query<z.infer<typeof crosswalkRowSchema>>(
    `select source, source_pk, crosswalk.name, crosswalk.type, crosswalk.state, is_reference, master_jurisdiction_id,
       master.name as master_name, match_method, match_confidence, record_id
     from mdm_jurisdiction_crosswalk crosswalk join mdm_jurisdiction master using (master_jurisdiction_id)
     where ${isAmongNextRows(FILTERED)} order by record_id`,
    [filters.source, after, limit, filters.state, filters.method],
  );
  return rows;
}

const tallyShape = {
  rows: z.int(),
  matched: z.int().describe('Rows that have a GEOID or NCES id, or that a rule or steward tied to another row.'),
  match_rate: z.number().nullable(),
  mean_confidence: z.number().nullable(),
};
const EXAMPLE_TALLY = { rows: 200, matched: 198, match_rate: 0.99, mean_confidence: 0.91 };

export const matchReportSchema = z
  .object({
    total: z.object(tallyShape),
    by_source: z.array(z.object({ source: z.string(), ...tallyShape })),
    by_method: z.array(z.object({ match_method: z.string(), ...tallyShape })),
    by_state: z.array(z.object({ state: z.string().nullable(), ...tallyShape })),
  })
  .meta({
    id: 'JurisdictionMatchReport',
    example: {
      total: EXAMPLE_TALLY,
      by_source: [{ source: 'websites', ...EXAMPLE_TALLY }],
      by_method: [{ match_method: 'domain', ...EXAMPLE_TALLY, rows: 198, match_rate: 1 }],
      by_state: [{ state: 'OH', ...EXAMPLE_TALLY }],
    },
  });

/** One pass over the rows gives these few groups, from which every tally is summed. */
const GROUPS = `
  select source, state, match_method, count(*) as rows, count(*) filter (where match_method <> '${UNMATCHED}') as matched,
    sum(match_confidence::numeric) as confidence, count(match_confidence) as confident
  from mdm_jurisdiction_crosswalk
  where ($1::text is null or source = $1) and ($2::text is null or state = $2) group by 1, 2, 3`;
const TALLY = `coalesce(sum(rows), 0)::int as rows, coalesce(sum(matched), 0)::int as matched,
  round(sum(matched) / sum(rows), 4) as match_rate, round(sum(confidence) / sum(confident), 4) as mean_confidence`;
const talliesBy = (column: string) =>
  `(select coalesce(json_agg(tally), '[]') from (select ${column}, ${TALLY} from chosen group by 1 order by 1) tally)`;

export async function matchReport(db: Queryable, { source, state }: CrosswalkFilters) {
  const { rows } = await db.query<z.infer<typeof matchReportSchema>>(
    `with chosen as (${GROUPS})
     select (select to_json(tally) from (select ${TALLY} from chosen) tally) as total, ${talliesBy('source')} as by_source,
       ${talliesBy('match_method')} as by_method, ${talliesBy('state')} as by_state`,
    [source, state],
  );
  return rows[0];
}
