import { z } from 'zod';
import { inTransaction, orm, type Pool, type Queryable } from '../db/pool.js';
import { setting } from '../db/schema/pipeline.js';
import { KIND_NAMES, type KindName } from '../kinds/fields.js';
import { KINDS } from '../kinds/registry.js';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../linkage/resolver.js';
import { UserError } from '../normalize/errors.js';

const probability = z.number().gt(0).lt(1);
const share = z.number().min(0).max(1);

export const settingsSchema = z.strictObject({
  match_threshold: probability.describe('People and organizations join from this probability.'),
  rule_threshold: probability.describe(
    'Jurisdictions, bills and meetings, which match by rules, join from this confidence.',
  ),
  review_threshold: probability.describe('From here up to the match threshold, pairs go to review.'),
  auto_match: z.boolean().describe('When false, only identifiers, enforced links and stewards join records.'),
  golden_rules: z
    .partialRecord(z.enum(KIND_NAMES), z.record(z.string(), z.array(z.string().max(200)).max(100)))
    .describe('For a kind and a golden field, the sources to prefer, best first. Other fields are automatic.'),
  hold_regrouped_share: share.describe('A run that merges or splits more than this share of entities is held.'),
  hold_retired_share: share.describe('A run that retires more than this share of entities is held.'),
  hold_cluster_names: z.int32().min(2).describe('A run that gathers this many different names in one entity is held.'),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  match_threshold: DEFAULT_THRESHOLDS.match,
  rule_threshold: DEFAULT_THRESHOLDS.rule,
  review_threshold: DEFAULT_THRESHOLDS.review,
  auto_match: true,
  golden_rules: {},
  hold_regrouped_share: 0.05,
  hold_retired_share: 0.2,
  hold_cluster_names: 50,
};

export async function readSettings(db: Queryable): Promise<Settings> {
  const { rows } = await db.query<{ name: string; value: unknown }>({
    name: 'read-settings',
    text: 'select name, value from setting where name = any($1)',
    values: [Object.keys(DEFAULT_SETTINGS)],
  });
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(rows.map(({ name, value }) => [name, value])) };
}

export async function storeSetting(db: Queryable, name: string, value: unknown, actor: string): Promise<void> {
  const change = { value, changed_by: actor, changed_at: new Date() };
  await orm(db)
    .insert(setting)
    .values({ name, ...change })
    .onConflictDoUpdate({ target: setting.name, set: change });
}

/** Stores the given settings. They take effect in live matching at once, and in what is served at the next run. */
export function changeSettings(pool: Pool, changes: Partial<Settings>, actor: string): Promise<Settings> {
  return inTransaction(pool, async (client) => {
    await client.query('lock table setting in share row exclusive mode');
    const settings = { ...(await readSettings(client)), ...changes };
    if (changes.review_threshold !== undefined && settings.review_threshold > settings.match_threshold) {
      throw new UserError(`review_threshold cannot be above match_threshold, which is ${settings.match_threshold}`);
    }
    checkGoldenRules(settings.golden_rules);
    for (const [name, value] of Object.entries(changes)) await storeSetting(client, name, value, actor);
    return settings;
  });
}

function checkGoldenRules(rules: Settings['golden_rules']): void {
  for (const [kind, fields] of Object.entries(rules)) {
    const known = KINDS[kind as KindName].goldenFields.map((field) => field.name);
    const unknown = Object.keys(fields).find((field) => !known.includes(field));
    if (unknown) throw new UserError(`${kind} has no golden field "${unknown}"; it has ${known.join(', ')}`);
  }
}

export const thresholdsOf = (settings: Settings): Thresholds => ({
  match: settings.auto_match ? settings.match_threshold : 1,
  rule: settings.auto_match ? settings.rule_threshold : 1,
  review: Math.min(settings.review_threshold, settings.match_threshold, settings.rule_threshold),
});
