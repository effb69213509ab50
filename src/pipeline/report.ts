import { z } from 'zod';
import { KIND_NAMES } from '../kinds/fields.js';

const count = z.int().nonnegative();

const sourceReportSchema = z.object({
  source: z.string(),
  rows: count.describe('Live rows.'),
  rows_handled: count.describe('Rows that this run conformed. The other figures are of these.'),
  rows_unnamed: count.describe('Rows that name nothing: the name is blank, or is no name. They are not served.'),
  kinds: z.array(z.object({ kind: z.enum(KIND_NAMES), mentions: count, null_rates: z.record(z.string(), z.number()) })),
});

const kindReportSchema = z.object({
  kind: z.enum(KIND_NAMES),
  whole_because: z.string().nullable().describe('Why every record was resolved; null when only changes were.'),
  trained: z.boolean(),
  mentions: count.describe('Mentions in the entities that this run handled. The charts are of these.'),
  entities: count.describe('Entities that this run handled.'),
  created: count,
  updated: count,
  merged: count,
  split: count,
  retired: count,
  duplicates: count.describe('Mentions that repeat an entity within their own source.'),
  review: count.describe('Doubtful pairs.'),
  conflicts: count.describe('Doubtful pairs that share a key or identifier but could not be joined.'),
  warnings: z.array(z.string()),
  match_weights: z.array(z.object({ weight: z.int(), pairs: count })).describe('Scored pairs by weight in bits.'),
  cluster_sizes: z.array(z.object({ size: count, entities: count })),
  overlap: z
    .array(z.object({ left: z.string(), right: z.string(), entities: count }))
    .describe("Entities that two sources share. A source's pair with itself counts all of its entities."),
});

export const runReportSchema = z.object({
  sources: z.array(sourceReportSchema),
  kinds: z.array(kindReportSchema),
  hold_reasons: z.array(z.string()).describe('Why the run is held, or a dry run would be.'),
});

export type RunReport = z.infer<typeof runReportSchema>;
export type KindReport = z.infer<typeof kindReportSchema>;
