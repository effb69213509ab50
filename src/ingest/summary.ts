import { z } from 'zod';
import { KIND_NAMES } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { PRESET_NAMES } from './config.js';
import { mapColumns } from './mapping/columns.js';
import type { Plan, Source } from './plan.js';
import type { Reading } from './records.js';
import { settingsOf } from './source.js';

export const rejectSchema = z.object({ file: z.string(), line: z.int(), reason: z.string(), text: z.string() });

export const mappingSchema = z.object({
  kind: z.enum(KIND_NAMES),
  preset: z.enum(PRESET_NAMES).nullable(),
  key: z.string().nullable().describe('The key column, or null where rows are keyed by their hash.'),
  trust: z.number(),
  name_order: z.enum(['given-first', 'family-first']),
  columns: z.record(z.string(), z.array(z.string())).describe('Each field, with the columns that fill it.'),
  constants: z.record(z.string(), z.string()),
  unmapped: z.array(z.string()).describe('Columns that are kept in the raw row, and not otherwise used.'),
});
export type ShownMapping = z.infer<typeof mappingSchema>;

export const readSummarySchema = z.object({
  source: z.string(),
  files: z.array(z.string()),
  mapping: mappingSchema,
  rows: z.int().describe('Rows that were read, without the rejects.'),
  records: z.int().describe('Fewer than the rows where transactions collapse to donors.'),
  rejected: z.int(),
  duplicate_rows: z.int().describe('Rows with no key that are equal to an earlier row.'),
  shared_key_rows: z.int().describe('Rows whose key an earlier row of the load has too.'),
  first_rejects: z.array(rejectSchema),
  warnings: z.array(z.string()),
});
export type ReadSummary = z.infer<typeof readSummarySchema>;

export function showMapping(source: Source, header: readonly string[]): ShownMapping {
  const settings = settingsOf(source);
  const columns = [...mapColumns(header, settings)].map(
    ([field, places]) => [field, places.map((at) => header[at])] as const,
  );
  const used = new Set([settings.key, ...columns.flatMap(([, names]) => names)]);
  return {
    kind: settings.kind,
    preset: source.config.preset ?? null,
    key: settings.key,
    trust: settings.trust,
    name_order: settings.nameOrder,
    columns: Object.fromEntries(columns),
    constants: Object.fromEntries(Object.entries(settings.constants).map(([field, value]) => [field, String(value)])),
    unmapped: header.filter((name) => !used.has(name)),
  };
}

const SHOWN_TEXT = 500;

export const summarizeUnread = ({ source, header, tables }: Plan): ReadSummary => ({
  source: source.name,
  files: tables.map((table) => table.input.name),
  mapping: showMapping(source, header),
  ...{ rows: 0, records: 0, rejected: 0, duplicate_rows: 0, shared_key_rows: 0, first_rejects: [], warnings: [] },
});

/** Sums up a finished pass, and refuses one in which every row was rejected. */
export function summarize(reading: Reading): ReadSummary {
  const [first] = reading.firstRejects;
  if (reading.rows === 0 && reading.rejected > 0) {
    throw new UserError(`No row of ${first.file} could be read. Line ${first.line}: ${first.reason}`);
  }
  return {
    ...summarizeUnread({ ...reading.plan, source: reading.source() }),
    rows: reading.rows,
    records: reading.records,
    rejected: reading.rejected,
    duplicate_rows: reading.duplicateRows,
    shared_key_rows: reading.sharedKeyRows,
    first_rejects: reading.firstRejects.map((reject) => ({
      ...reject,
      text: reject.text.slice(0, SHOWN_TEXT).toWellFormed(),
    })),
    warnings: reading.warnings(),
  };
}
