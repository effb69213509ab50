import { eq } from 'drizzle-orm';
import { orm, type Queryable } from '../db/pool.js';
import { kindState } from '../db/schema/pipeline.js';
import { claimIds } from '../identity/identify.js';
import { KINDS } from '../kinds/registry.js';
import { concatMentions, type Mentions } from '../linkage/mentions.js';
import { loadGuidance } from '../stewardship/guidance.js';
import { bucketsOf } from './blocking-index.js';
import { changedRecords } from './changes.js';
import { currentModel } from './models.js';
import { passOn, resolveMentions, type Outcome, type Resolving } from './outcome.js';
import { STALE_SHARE, type KindPlan, type RunPlan } from './plan.js';
import { summarize, type ResolvedKind } from './publish/resolved.js';
import { conformAll, loadMentions, readRecords, type Conformance } from './records.js';
import { resolveChanges } from './resolve-changes.js';
import { thresholdsOf } from './settings.js';
import type { BatchStats } from './source-stats.js';

/** Resolves, in one task, the kinds of a run that handle only what changed. */
export class IncrementalRun {
  private readonly changesByMarks = new Map<string, Record<'added' | 'retired', Conformance>>();

  constructor(
    private readonly db: Queryable,
    private readonly plan: RunPlan,
    private readonly threads: number,
  ) {}

  async stats(): Promise<BatchStats[]> {
    return (await this.changes(this.plan.kinds[0])).added.stats;
  }

  /** Nothing when the kind has no changes. */
  async resolved(kindPlan: KindPlan): Promise<ResolvedKind | undefined> {
    const { db, threads } = this;
    const kind = KINDS[kindPlan.kind];
    const changes = await this.changes(kindPlan);
    const [added, retired] = [changes.added.mentionsOf(kind.name), changes.retired.mentionsOf(kind.name)];
    const changed = added.table.size + retired.table.size;
    if (changed === 0) return undefined;

    const resolving = { db, kind, thresholds: thresholdsOf(this.plan.settings), threads };
    const [state] = await orm(db).select().from(kindState).where(eq(kindState.kind, kind.name));
    const model = await currentModel(db, kind.name);
    const warnings = await passOn(resolving, retired, added, model);
    // A change that is small beside all the data can still be most of a small kind.
    const outcome =
      model && state.mentions_changed_since + changed <= STALE_SHARE * state.mentions_at_training
        ? await resolveChanges(resolving, model, { added, retired, touched: [] })
        : await resolveAfresh(resolving, kindPlan, added, retired);
    const { claims, founders } = await claimIds(db, outcome);
    return {
      kind,
      whole: !outcome.settled,
      warnings,
      summaries: [summarize(outcome, claims, founders, this.plan.settings)],
      share: () => Promise.resolve({ outcome, claims }),
      buckets: () => Promise.resolve([bucketsOf(outcome)]),
    };
  }

  private async changes({ seen }: KindPlan) {
    let changes = this.changesByMarks.get(JSON.stringify(seen));
    if (changes) return changes;
    const kinds = this.plan.kinds.map(({ kind }) => KINDS[kind]);
    const conformed = (ids: Uint32Array) => conformAll(readRecords(this.db, ids), kinds);
    const { added, retired } = await changedRecords(this.db, seen, this.plan.marks);
    changes = { added: await conformed(added), retired: await conformed(retired) };
    this.changesByMarks.set(JSON.stringify(seen), changes);
    return changes;
  }
}

async function resolveAfresh(
  resolving: Resolving,
  { pinned }: KindPlan,
  added: Mentions,
  retired: Mentions,
): Promise<Outcome> {
  const { db, kind } = resolving;
  const { rows } = await db.query<{ ids: number[] | null }>(
    `select json_agg(distinct record_id) as ids from assignment
     where kind = $1 and to_version is null and record_id <> all($2::int[])`,
    [kind.name, [...new Set(retired.record)]],
  );
  const mentions = concatMentions([await loadMentions(db, kind, rows[0].ids ?? []), added]);
  const guidance = await loadGuidance(db, kind, mentions);
  const constraints = { same: guidance.same, different: guidance.different };
  const resolution = await resolveMentions(resolving, mentions, { constraints, pinned, withKeys: true });
  return { kind, mentions, resolution, guidance, retired, trained: mentions.table.size > 0 };
}
