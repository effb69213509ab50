import { z } from 'zod';
import { LOAD_MODES } from '../../db/schema/bronze.js';
import { PRESET_NAMES, sourceConfigSchema, sourceNameSchema } from '../../ingest/config.js';
import { importSummarySchema } from '../../ingest/load/request.js';
import { previewSchema } from '../../ingest/preview.js';
import { mappingSchema, rejectSchema, type ShownMapping } from '../../ingest/summary.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import { timestamp } from '../schemas.js';

export const sourceParameters = z.object({ name: sourceNameSchema.describe("The source's name.") });

const LOADED_AT = '2026-03-02T15:04:05.000Z';
const header = ['id', 'Donor Name', 'Zip Code', 'Notes'];
const mapping: ShownMapping = {
  ...{ kind: 'person', preset: null, key: 'id', trust: 0.8, name_order: 'given-first' },
  ...{ columns: { full_name: ['Donor Name'], zip: ['Zip Code'] }, constants: {}, unmapped: ['Notes'] },
};
const reject = { file: 'donors.csv', line: 9, reason: 'It has 1 cell, and the header has 4', text: 'Total' };
const load = {
  ...{ id: 1, mode: 'snapshot', files: ['donors.csv'], rows: 7, added: 7, retired: 0, rejected: 1 },
  ...{ shared_key_rows: 0, warnings: [], importer: 'admin', loaded_at: LOADED_AT },
};
const source = {
  ...{ name: 'donors', kind: 'person', preset: null, trust: 0.8, match_target: false },
  ...{ records: 7, load_count: 1, loaded_at: LOADED_AT },
};

export const loadBody = z
  .object({
    id: z.int(),
    mode: z.enum(LOAD_MODES),
    files: z.array(z.string()),
    rows: z.int(),
    added: z.int().describe('Records that it stored, updates included.'),
    retired: z.int().describe('Records that it retired, updates included.'),
    rejected: z.int(),
    shared_key_rows: z.int(),
    warnings: z.array(z.string()),
    importer: z.string(),
    loaded_at: timestamp,
  })
  .meta({ id: 'Load', example: load });

export const sourceBody = z
  .object({
    name: z.string(),
    kind: z.enum(KIND_NAMES),
    preset: z.enum(PRESET_NAMES).nullable(),
    trust: z.number(),
    match_target: z.boolean(),
    records: z.int().describe('Live records in bronze.'),
    load_count: z.int(),
    loaded_at: timestamp,
  })
  .meta({ id: 'Source', example: source });

export const sourceDetailBody = sourceBody
  .extend({
    config: sourceConfigSchema,
    header: z.array(z.string()),
    mapping: mappingSchema,
    loads: z.array(loadBody).describe('The latest, newest first.'),
  })
  .meta({ id: 'SourceDetail', example: { ...source, config: {}, header, mapping, loads: [load] } });

export const rejectBody = rejectSchema
  .extend({ load_id: z.int() })
  .meta({ id: 'Reject', example: { ...reject, load_id: 1 } });

export const importBody = importSummarySchema.meta({
  id: 'ImportSummary',
  example: {
    ...{ source: 'donors', files: ['donors.csv'], status: 'loaded', dry_run: false, load_id: 1, mapping },
    ...{ rows: 7, records: 7, added: 7, updated: 0, unchanged: 0, retired: 0, kept_verified: 0, config_changed: false },
    ...{
      rejected: 1,
      first_rejects: [reject],
      duplicate_rows: 0,
      shared_key_rows: 0,
      conflicting_keys: 0,
      warnings: [],
    },
  },
});

export const previewBody = previewSchema.meta({
  id: 'ImportPreview',
  example: {
    ...{ exists: false, header, rows: [['1', 'Odell Quillfeather', '04101', '']], mapping },
    ...{ first_rejects: [], warnings: [], problem: null },
  },
});

export const removedBody = z.object({ retired: z.int() }).meta({ id: 'RetiredRecords', example: { retired: 1 } });
