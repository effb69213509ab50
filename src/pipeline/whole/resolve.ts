import { claimIds, type Claims } from '../../identity/identify.js';
import { NumberMap } from '../../identity/number-map.js';
import type { KindName } from '../../kinds/fields.js';
import { NO_MODEL } from '../../linkage/resolver.js';
import { loadGuidance } from '../../stewardship/guidance.js';
import { slots } from '../artifacts.js';
import { bucketsOf, stretchOf, type Buckets } from '../blocking-index.js';
import { resolveMentions, type Outcome } from '../outcome.js';
import { summarize, type ResolvedKind, type Summary } from '../publish/resolved.js';
import { loadMentions } from '../records.js';
import { MODEL, SCORING_MODEL } from './block.js';
import { groupedShare } from './group.js';
import { RETIRED, WARNINGS } from './survey.js';
import { fromAllShares, keptModel, sharesOf, type Work } from './work.js';

type OfShare = [kind: KindName, basis: number, share: number];

/** Without the mentions, which are read again where they lie. */
const RESOLVED = slots<{ outcome: Omit<Outcome, 'kind' | 'mentions'>; claims: Claims }, OfShare>('outcome');
const SUMMARY = slots<Summary, OfShare>('summary');
const BUCKETS = slots<Buckets, [...OfShare, stretch: number]>('buckets');

/** Clusters a share under the stewards' decisions, and does all for its publishing that needs no lock. */
export async function resolve(work: Work, share: number): Promise<void> {
  const { db, artifacts, kind, kindPlan, layout, basis } = work;
  const { mentions, edges, scope } = await groupedShare(work, share);
  const guidance = await loadGuidance(db, kind, mentions);
  const kept = await keptModel(work);
  const scored =
    edges && kindPlan.isScored ? { edges: edges(), by: await artifacts.get(SCORING_MODEL(kind.name)) } : undefined;
  const resolution = await resolveMentions(work, mentions, {
    constraints: { same: guidance.same, different: guidance.different },
    model: scored ? await artifacts.get(MODEL(kind.name)) : kept,
    pinned: kindPlan.pinned,
    scored,
    withKeys: true,
  });

  const inScope = scope && NumberMap.of(scope);
  const left = (await artifacts.get(RETIRED(kind.name))).filter((record) => inScope?.get(record) !== -1);
  // Shares that were scored have one model, for which the first speaks.
  const trained = !kept && (scored ? share === 0 : mentions.table.size > 0);
  const rest = { scope, guidance, retired: await loadMentions(db, kind, left), trained };
  const outcome = { kind, mentions, resolution, ...rest };
  const { claims, founders } = await claimIds(db, outcome);
  const buckets = bucketsOf(outcome);

  const place: OfShare = [kind.name, basis, share];
  await artifacts.put(SUMMARY(...place), summarize(outcome, claims, founders, work.plan.settings));
  const slim = { ...resolution, model: NO_MODEL, keys: undefined };
  await artifacts.put(RESOLVED(...place), { outcome: { ...rest, resolution: slim }, claims });
  for (const at of sharesOf(work)) await artifacts.put(BUCKETS(...place, at), stretchOf(buckets, at, layout.shares));
}

/** What the resolve tasks left, for publishing to take one share at a time. */
export async function resolvedWhole(work: Work): Promise<ResolvedKind> {
  const { artifacts, kind, basis } = work;
  return {
    kind,
    whole: true,
    warnings: await artifacts.get(WARNINGS(kind.name)),
    summaries: await fromAllShares(work, (share) => SUMMARY(kind.name, basis, share)),
    async share(share) {
      const { outcome, claims } = await artifacts.get(RESOLVED(kind.name, basis, share));
      NumberMap.revive(claims.carried.formers.indexOf);
      return { outcome: { ...outcome, kind, mentions: (await groupedShare(work, share)).mentions }, claims };
    },
    buckets: (stretch) => fromAllShares(work, (share) => BUCKETS(kind.name, basis, share, stretch)),
  };
}
