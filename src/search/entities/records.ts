import { z } from 'zod';
import { TRUST_TIERS, tierOf } from '../../golden/trust.js';
import { cellsAt, tidyCell } from '../../ingest/fields.js';
import { mapColumns, type Mapping } from '../../ingest/mapping/columns.js';
import { settingsOf, type Settings, type SourceRow } from '../../ingest/source.js';
import { confidenceOf } from '../../kinds/conform.js';
import type { KindName } from '../../kinds/fields.js';
import { jsonTime } from './columns.js';

export const sourceRecordSchema = z
  .object({
    source: z.string(),
    source_pk: z.string(),
    part: z.int().describe('Which of the entities that the row names this is, from 0.'),
    match_method: z.string(),
    match_probability: z.number(),
    confidence: z.number().describe("The source's trust, lowered by the row's own confidence."),
    trust_tier: z.enum(TRUST_TIERS),
    loaded_at: jsonTime,
    fields: z.record(z.string(), z.string()).describe('The mapped cells that are filled, as typed.'),
    raw: z.record(z.string(), z.string()).nullable().describe('The whole row, unless it holds something suppressed.'),
  })
  .meta({ id: 'SourceRecord' });
export type SourceRecord = z.infer<typeof sourceRecordSchema>;

export interface RecordRow {
  record_id: number;
  part: number;
  match_method: string;
  match_probability: number;
  source_pk: string;
  cells: string[];
  /** The kinds of the row's other entities that are not served. */
  hidden: KindName[] | null;
  loaded_at: string;
  /** JSON: the source's name, config and inferred settings, and the load's header. */
  layout: string;
}

/** SQL for a JSON array of `RecordRow`. `assignments` selects from `assignment`. */
export const recordsQuery = (assignments: string): string => `
  select coalesce(json_agg(record order by record.record_id, record.part), '[]') from (
    select a.record_id, a.part, a.match_method, a.match_probability, b.source_pk, b.cells::json, l.loaded_at,
      (select json_agg(h.kind) from assignment h
       where h.record_id = a.record_id and not h.served and h.to_version is null) as hidden,
      (select json_build_array(s.name, s.config, s.inferred, l.header)::text from source s where s.id = b.source_id) as layout
    from (${assignments}) a,
    lateral (select * from bronze_record where id = a.record_id limit 1) b,
    lateral (select * from load where id = b.load_id limit 1) l
  ) record`;

interface Layout {
  name: string;
  header: string[];
  settings: Settings;
  mapping: Mapping;
}

const MAX_LAYOUTS = 1000;
/** Mapping a header takes longer than the rest of a request. The key is all that the value depends on. */
const layouts = new Map<string, Layout>();

function layoutOf(json: string): Layout {
  let layout = layouts.get(json);
  if (layout) return layout;
  const [name, config, inferred, header] = JSON.parse(json) as [
    string,
    SourceRow['config'],
    SourceRow['inferred'],
    string[],
  ];
  const settings = settingsOf({ name, config, inferred });
  if (layouts.size === MAX_LAYOUTS) layouts.clear();
  layouts.set(json, (layout = { name, header, settings, mapping: mapColumns(header, settings) }));
  return layout;
}

/** `compare:` and `link:` columns are among these, since they may hold anything. */
const MAY_LOCATE = /^(mailing_|address|street_number$|unit$|city$|county$|zip$|lat$|lon$|compare:|link:)/;

/** A row that also names a suppressed person shows none of its cells, and one with a suppressed address not that. */
export function describeRecord(row: RecordRow): SourceRecord {
  const { name, header, settings, mapping } = layoutOf(row.layout);
  const all = [...mapping].map(([field, places]) => [field, tidyCell(cellsAt(row.cells, places))]);
  all.push(...Object.entries(settings.constants).map(([field, value]) => [field, String(value)]));
  const fields = Object.fromEntries(all.filter(([, value]) => value)) as Record<string, string>;
  const confidence = Math.round(100 * Math.min(settings.trust, confidenceOf(fields.confidence ?? ''))) / 100;
  const isShown = (field: string) => row.hidden?.every((kind) => kind === 'address' && !MAY_LOCATE.test(field));
  return {
    source: name,
    source_pk: row.source_pk,
    part: row.part,
    match_method: row.match_method,
    match_probability: row.match_probability,
    confidence,
    trust_tier: tierOf(confidence),
    loaded_at: row.loaded_at,
    fields: row.hidden ? Object.fromEntries(Object.entries(fields).filter(([field]) => isShown(field))) : fields,
    raw: row.hidden ? null : Object.fromEntries(header.map((column, at) => [column, row.cells[at] ?? ''])),
  };
}

/** SQL for the present, served assignments of the entity `$1`. */
export const OWN_ASSIGNMENTS =
  'select * from assignment where entity_id = (select $1::text collate "C") and to_version is null and served';
