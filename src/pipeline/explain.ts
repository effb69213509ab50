import { z } from 'zod';
import { inSnapshot, type Client, type Pool } from '../db/pool.js';
import { linksOfRow } from '../identity/lookup.js';
import { recordOfKey, rowsByKey } from '../identity/mention-key.js';
import type { Kind } from '../kinds/kind.js';
import { STEWARD_RULE } from '../linkage/conflicts.js';
import { LOW_TRUST, selectMentions, trustAt, type Mentions } from '../linkage/mentions.js';
import type { Explanation, Model, RowPair, Thresholds } from '../linkage/resolver.js';
import { forRules } from '../linkage/rule-ladder/resolver.js';
import { UserError } from '../normalize/errors.js';
import { loadGuidance, type Guidance } from '../stewardship/guidance.js';
import { describeReference, findReferenced, type RecordReference } from '../stewardship/members.js';
import { currentModel } from './models.js';
import { entitiesOf, type Published } from './neighbourhood.js';
import { readSettings, thresholdsOf } from './settings.js';

/** A conflict between two entities is looked for among this many pairs of their records. */
const MOST_PAIRS = 400;

const reference = z.object({ source: z.string(), source_pk: z.string(), part: z.int() });
const side = reference.extend({ id: z.string().describe("The id of the record's entity.") });

const REASONS = {
  same_record: 'They are the same record.',
  steward_same: 'A steward said that they are the same.',
  direct: 'Their own evidence joins them.',
  through_others: 'They are joined through other records.',
  pooled: "They are joined by the evidence of their entity's records taken together.",
  steward_different: 'A steward said that their entities are different.',
  rule: 'A rule keeps them apart, whatever their weight.',
  cluster_conflict: 'Other records of their two entities conflict.',
  below_threshold: 'Their evidence is too weak.',
  review_band: 'Their evidence is enough for review, but not for a match.',
  low_trust: 'One is from a low-trust source, which needs stronger evidence and exactly one entity that fits.',
  outweighed: 'They would match as a pair, but another entity fits as well, or their entities differ as wholes.',
};
type Reason = keyof typeof REASONS;

export const pairExplanationSchema = z.object({
  left: side,
  right: side,
  joined: z.boolean(),
  reason: z.enum(Object.keys(REASONS) as Reason[]),
  summary: z.string(),
  match_type: z.string().describe('The strongest evidence for the pair.'),
  prior: z.number().describe("Weights are in bits: `weight` is `prior` plus the fields' weights."),
  fields: z.array(
    z.object({ field: z.string(), level: z.string(), weight: z.number(), left: z.string(), right: z.string() }),
  ),
  weight: z.number(),
  probability: z.number(),
  threshold: z.number(),
  stopped_by: z.string().nullable().describe('The rule that keeps the two apart.'),
  through: z.array(reference).describe('The records that lead from one to the other, or the two that conflict.'),
});
export type PairExplanation = z.infer<typeof pairExplanationSchema>;

interface Case extends Published {
  kind: Kind;
  model: Model;
  thresholds: Thresholds;
  guidance: Guidance;
  pair: RowPair;
}

interface Verdict {
  reason: Reason;
  stoppedBy?: string;
  through?: number[];
}

/** Why two served records were or were not joined. */
export const explainRecords = (pool: Pool, kind: Kind, left: RecordReference, right: RecordReference) =>
  inSnapshot(pool, async (client): Promise<PairExplanation> => {
    const found = await loadCase(client, kind, [left, right]);
    const { mentions, entityIds, pair, thresholds } = found;
    const direct = explainRows(found, pair);
    const joined = entityIds[pair[0]] === entityIds[pair[1]];
    const { reason, stoppedBy, through = [] } = joined ? await whyJoined(found, direct) : whyApart(found, direct);
    const hidesPlace = await hasHiddenAddress(client, mentions, pair);
    return {
      left: { ...referenceAt(mentions, pair[0]), id: entityIds[pair[0]] },
      right: { ...referenceAt(mentions, pair[1]), id: entityIds[pair[1]] },
      joined,
      reason,
      summary: REASONS[reason],
      match_type: direct.matchType,
      prior: finite(direct.prior),
      fields: direct.fields.map((field) => {
        // Beside a level that says "same address", either side's text would give the hidden one away.
        const isHidden = hidesPlace && PLACE_FIELD.test(field.field);
        return { ...field, weight: finite(field.weight), ...(isHidden && { left: '', right: '' }) };
      }),
      weight: finite(direct.weight),
      probability: direct.probability,
      threshold: thresholds.match,
      stopped_by: stoppedBy ?? null,
      through: through.map((row) => referenceAt(mentions, row)),
    };
  });

const PLACE_FIELD = /place|address|street/;

/** A rule's weight is infinite, which JSON cannot say. */
const finite = (bits: number): number => Number(Math.max(-999, Math.min(999, bits)).toFixed(3));

const referenceAt = ({ sources, source, keys, part }: Mentions, row: number) => ({
  source: sources[source[row]].name,
  source_pk: keys[row],
  part: part[row],
});

const explainRows = ({ kind, mentions, model }: Case, pair: RowPair): Explanation =>
  kind.resolver.explain(selectMentions(mentions, pair), model, 0, 1);

async function loadCase(client: Client, kind: Kind, references: RecordReference[]): Promise<Case> {
  const keys: number[] = [];
  for (const wanted of references) keys.push(await servedMention(client, kind, wanted));
  const published = await entitiesOf(client, kind, keys.map(recordOfKey));
  const rows = rowsByKey(published.mentions);
  const pair: RowPair = [rows.get(keys[0]), rows.get(keys[1])];
  const model = await currentModel(client, kind.name);
  if (!model) throw new UserError(`No run has resolved ${kind.plural} yet`, 'not_found');
  const stored = thresholdsOf(await readSettings(client));
  const thresholds = kind.resolver.followsRules ? forRules(stored) : stored;
  return {
    ...published,
    kind,
    model,
    thresholds,
    pair,
    guidance: await loadGuidance(client, kind, published.mentions),
  };
}

/** A record that is absent, unresolved or suppressed gets one answer, so that the answer tells nothing. */
async function servedMention(client: Client, kind: Kind, wanted: RecordReference): Promise<number> {
  const links = await linksOfRow(client, kind.name, wanted.source, `${wanted.source_pk}`);
  const [member] = links.some(({ part }) => part === (wanted.part ?? 0))
    ? await findReferenced(client, kind.name, wanted)
    : [];
  if (!links.some(({ id }) => id === member?.entityId))
    throw new UserError(`There is no ${describeReference(wanted)}`, 'not_found');
  return member.key;
}

async function hasHiddenAddress(client: Client, { record }: Mentions, pair: RowPair): Promise<boolean> {
  const { rows } = await client.query(
    `select from assignment where record_id = any($1) and kind = 'address' and not served and to_version is null`,
    [pair.map((row) => record[row])],
  );
  return rows.length > 0;
}

async function whyJoined(found: Case, direct: Explanation): Promise<Verdict> {
  const { kind, mentions, model, thresholds, guidance, pair, entityIds } = found;
  if (pair[0] === pair[1]) return { reason: 'same_record' };
  if (pathBetween(guidance.same, pair)) return { reason: 'steward_same' };
  if (!direct.stoppedBy && direct.probability >= thresholds.match) return { reason: 'direct' };
  const constraints = { same: [], different: [] };
  const { links } = await kind.resolver.resolve(mentions, { model, thresholds, constraints, threads: 1 });
  const strong = Array.from(links.left, (row, at): RowPair => [row, links.right[at]]).filter(
    (rows, at) =>
      links.probability[at] >= thresholds.match && rows.every((row) => entityIds[row] === entityIds[pair[0]]),
  );
  const through = pathBetween([...guidance.same, ...strong], pair);
  return through?.length ? { reason: 'through_others', through } : { reason: through ? 'direct' : 'pooled' };
}

/** The rows between two others, by the fewest links. */
function pathBetween(links: readonly RowPair[], [from, to]: RowPair): number[] | undefined {
  const neighbours = new Map<number, number[]>();
  for (const [a, b] of links.flatMap((link) => [link, link.toReversed()])) {
    if (!neighbours.get(a)?.push(b)) neighbours.set(a, [b]);
  }
  const paths = new Map([[from, [] as number[]]]);
  for (const [row, path] of paths) {
    for (const next of neighbours.get(row) ?? []) {
      if (next === to) return path;
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

function whyApart(found: Case, direct: Explanation): Verdict {
  const { mentions, entityIds, guidance, thresholds, pair } = found;
  const [lefts, rights] = pair.map((row) =>
    [...entityIds.keys()].filter((other) => entityIds[other] === entityIds[row]),
  );
  const decided = guidance.different.find((rows) =>
    [lefts, rights].every((side) => rows.some((row) => side.includes(row))),
  );
  if (decided) return { reason: 'steward_different', stoppedBy: STEWARD_RULE, through: [...decided] };
  if (direct.stoppedBy) return { reason: 'rule', stoppedBy: direct.stoppedBy };
  if (direct.probability < thresholds.review) return { reason: 'below_threshold' };

  const most = Math.max(Math.sqrt(MOST_PAIRS), MOST_PAIRS / Math.min(lefts.length, rights.length));
  for (const a of lefts.slice(0, most)) {
    for (const b of rights.slice(0, most)) {
      const { stoppedBy, stopsOnlyPair } = explainRows(found, [a, b]);
      if (stoppedBy && !stopsOnlyPair) return { reason: 'cluster_conflict', stoppedBy, through: [a, b] };
    }
  }
  if (direct.probability < thresholds.match) return { reason: 'review_band' };
  return { reason: pair.some((row) => trustAt(mentions, row) < LOW_TRUST) ? 'low_trust' : 'outweighed' };
}
