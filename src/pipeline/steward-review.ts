import { z } from 'zod';
import { inSnapshot, type Client, type Pool } from '../db/pool.js';
import { recordOfKey, rowsByKey } from '../identity/mention-key.js';
import { KIND_NAMES, type KindName } from '../kinds/fields.js';
import { KINDS } from '../kinds/registry.js';
import { valueAt } from '../linkage/table.js';
import { membersOf, type Member } from '../stewardship/members.js';
import { readOpenItems, type ReviewQuery } from '../stewardship/review.js';
import { sampleIds, type SampleQuery } from '../stewardship/sample.js';
import { currentModel } from './models.js';
import { loadMentions } from './records.js';

const RECORDS_PER_SAMPLE = 50;

const shownRecordSchema = z
  .object({
    id: z.string().describe("Its entity's id."),
    name: z.string(),
    source: z.string(),
    source_pk: z.string(),
    part: z.int(),
    record_id: z.int(),
    fields: z.record(z.string(), z.string()).describe('Its values, as conformed.'),
  })
  .meta({ id: 'StewardRecord' });

const evidenceSchema = z.object({
  prior: z.number(),
  fields: z.array(
    z.object({ field: z.string(), level: z.string(), weight: z.number(), left: z.string(), right: z.string() }),
  ),
  weight: z.number().describe('In bits: the prior plus the weights of the fields.'),
  match_type: z.string(),
  stopped_by: z.string().nullable(),
});

export const reviewItemSchema = z.object({
  id: z.int(),
  kind: z.enum(KIND_NAMES),
  probability: z.number(),
  reason: z.string(),
  skips: z.int(),
  records: z.array(shownRecordSchema).describe('The two records. They can be sent as they are in a decision.'),
  evidence: evidenceSchema.nullable(),
});

export const sampleSchema = z.object({
  id: z.string(),
  record_count: z.int(),
  records: z.array(shownRecordSchema).describe(`The first ${RECORDS_PER_SAMPLE}.`),
});

/** These mentions as a steward sees them, and the evidence on any two. */
async function examine(client: Client, kindName: KindName, members: readonly Member[]) {
  const kind = KINDS[kindName];
  const mentions = await loadMentions(client, kind, [...new Set(members.map(({ key }) => recordOfKey(key)))]);
  const model = await currentModel(client, kindName);
  const rows = rowsByKey(mentions);
  const { table } = mentions;
  const columns = Object.keys(table.columns).filter((name) => name !== 'shared_key');
  return {
    /** A source whose mapping was changed since the last run may no longer yield a mention. */
    has: ({ key }: Member) => rows.get(key) >= 0,
    show({ key, entityId }: Member): z.infer<typeof shownRecordSchema> {
      const row = rows.get(key);
      const fields = columns.map((name) => [name, valueAt(table, name, row)]).filter(([, value]) => value);
      return {
        id: entityId ?? '',
        name: kind.namesOf(mentions, row)[0] ?? '',
        source: mentions.sources[mentions.source[row]].name,
        source_pk: mentions.keys[row],
        part: mentions.part[row],
        record_id: mentions.record[row],
        fields: Object.fromEntries(fields) as Record<string, string>,
      };
    },
    evidence([left, right]: Member[]): z.infer<typeof evidenceSchema> | null {
      if (!model) return null;
      const { prior, fields, weight, matchType, stoppedBy } = kind.resolver.explain(
        mentions,
        model,
        rows.get(left.key),
        rows.get(right.key),
      );
      return { prior, fields, weight, match_type: matchType, stopped_by: stoppedBy ?? null };
    },
  };
}

export const readReviewQueue = (pool: Pool, query: ReviewQuery) =>
  inSnapshot(pool, async (client) => {
    const items = await readOpenItems(client, query);
    const examined = new Map<KindName, Awaited<ReturnType<typeof examine>>>();
    for (const kind of new Set(items.map((item) => item.kind))) {
      examined.set(
        kind,
        await examine(
          client,
          kind,
          items.flatMap((item) => (item.kind === kind ? item.members : [])),
        ),
      );
    }
    return items.flatMap(({ members, ...item }) => {
      const seen = examined.get(item.kind);
      return seen && members.every(seen.has)
        ? { ...item, records: members.map(seen.show), evidence: seen.evidence(members) }
        : [];
    });
  });

/** Entities drawn at random, with their records, for spot checks. */
export const sampleEntities = (pool: Pool, query: SampleQuery) =>
  inSnapshot(pool, async (client) => {
    const ids = await sampleIds(client, query);
    const all = await membersOf(client, ids);
    const groups = ids.map((id) => all.filter((member) => member.entityId === id));
    const seen = await examine(
      client,
      query.kind,
      groups.flatMap((members) => members.slice(0, RECORDS_PER_SAMPLE)),
    );
    return groups.map((members, at) => ({
      id: ids[at],
      record_count: members.length,
      records: members.filter(seen.has).slice(0, RECORDS_PER_SAMPLE).map(seen.show),
    }));
  });
