import { eq } from 'drizzle-orm';
import { orm, type Queryable } from '../db/pool.js';
import { kindState } from '../db/schema/pipeline.js';
import { conformBatch, type MentionsByKind } from '../kinds/conform.js';
import type { KindName } from '../kinds/fields.js';
import type { Kind, RecordBatch } from '../kinds/kind.js';
import { KINDS } from '../kinds/registry.js';
import type { Edges } from '../linkage/edges.js';
import { concatMentions, type Mentions } from '../linkage/mentions.js';
import { concatPacked, packMentions, type PackedMentions } from '../linkage/packed.js';
import type { Model } from '../linkage/resolver.js';
import { readArtifact } from './artifacts.js';
import { changedRecords, type ChangedRecords } from './changes.js';
import { currentModel } from './models.js';
import type { Outcome, Resolving } from './outcome.js';
import { STALE_SHARE, type KindPlan, type RunPlan } from './plan.js';
import { latestVersion } from './publish/lock.js';
import { CHUNK_RECORDS, loadMentions, readRange, readRecords } from './records.js';
import { resolveChanges } from './resolve-changes.js';
import { groundwork, resolveWhole, type Scored } from './resolve-whole.js';
import { thresholdsOf } from './settings.js';
import { batchStats, type BatchStats } from './source-stats.js';

export interface Conformance {
  batches: MentionsByKind[];
  stats: BatchStats[];
}

/** What a resolve task hands on. It holds only while no steward has published since `basis`. */
export interface ResolvedArtifact {
  basis: number;
  outcome: Omit<Outcome, 'kind' | 'mentions'>;
}

export interface ModelArtifact {
  basis: number;
  model: Model;
}

export const artifactNames = {
  mentions: (chunk: number, kind: KindName) => `mentions/${chunk}/${kind}`,
  stats: (chunk: number) => `stats/${chunk}`,
  model: (kind: KindName) => `model/${kind}`,
  share: (kind: KindName, share: number) => `share/${kind}/${share}`,
  edges: (kind: KindName, share: number) => `edges/${kind}/${share}`,
  resolved: (kind: KindName) => `resolved/${kind}`,
};

export const mentionsIn = ({ batches }: Conformance, kind: KindName): Mentions =>
  concatMentions(batches.flatMap((batch) => batch[kind] ?? []));

async function conformAll(source: Iterable<RecordBatch> | AsyncIterable<RecordBatch>, kinds: Kind[]) {
  const conformance: Conformance = { batches: [], stats: [] };
  for await (const batch of source) {
    const mentions = conformBatch(batch, kinds);
    conformance.batches.push(mentions);
    conformance.stats.push(batchStats(batch, mentions));
  }
  return conformance;
}

/** The results that a run is made of. Each is read where an earlier task stored it, and is otherwise computed. */
export class RunWork {
  private readonly changesByMarks = new Map<string, Promise<ChangedRecords>>();
  private readonly conformedChanges = new Map<number[], Promise<Conformance>>();

  constructor(
    private readonly db: Queryable,
    private readonly runId: number,
    private readonly plan: RunPlan,
    private readonly threads: number,
    private readonly onProgress?: Resolving['onProgress'],
  ) {}

  get wholeKinds(): Kind[] {
    return this.plan.kinds.filter((kind) => kind.wholeBecause).map(({ kind }) => KINDS[kind]);
  }

  async conformChunk(chunk: number): Promise<Conformance> {
    const from = this.plan.chunks[chunk];
    return conformAll(await readRange(this.db, this.plan.marks, from, from + CHUNK_RECORDS), this.wholeKinds);
  }

  async stats(): Promise<BatchStats[]> {
    if (this.wholeKinds.length === 0) {
      return (await this.conformChanged((await this.changes(this.plan.kinds[0])).added)).stats;
    }
    const stats: BatchStats[] = [];
    for (const chunk of this.plan.chunks.keys()) {
      const stored = await readArtifact<BatchStats[]>(this.db, this.runId, artifactNames.stats(chunk));
      stats.push(...(stored ?? (await this.conformChunk(chunk)).stats));
    }
    return stats;
  }

  /** Nothing when the kind has no changes. */
  async outcome(kindPlan: KindPlan): Promise<Outcome | undefined> {
    if (!kindPlan.wholeBecause) return this.outcomeOfChanges(kindPlan);
    const kind = KINDS[kindPlan.kind];
    const mentions = await this.allMentions(kind.name);
    const stored = await readArtifact<ResolvedArtifact>(this.db, this.runId, artifactNames.resolved(kind.name));
    if (stored?.basis === (await latestVersion(this.db))) return { ...stored.outcome, kind, mentions };
    return resolveWhole(
      this.resolving(kind),
      mentions,
      await this.changes(kindPlan),
      kindPlan,
      await this.scored(kindPlan),
    );
  }

  /** The model and the shares of the blocks to score; nothing when the kind has no records. */
  async split(kindPlan: KindPlan) {
    const resolving = this.resolving(KINDS[kindPlan.kind]);
    const mentions = await this.allMentions(kindPlan.kind);
    if (mentions.table.size === 0) return undefined;
    const { options } = await groundwork(resolving, mentions, await this.changes(kindPlan), kindPlan);
    return resolving.kind.resolver.inShares?.split(mentions, { ...resolving, ...options }, kindPlan.shares);
  }

  private async scored({ kind, shares }: KindPlan): Promise<Scored | undefined> {
    const trained = await readArtifact<ModelArtifact>(this.db, this.runId, artifactNames.model(kind));
    if (trained?.basis !== (await latestVersion(this.db))) return undefined;
    const scored: Edges[] = [];
    for (let share = 0; share < shares; share++) {
      const edges = await readArtifact<Edges>(this.db, this.runId, artifactNames.edges(kind, share));
      if (!edges) return undefined;
      scored.push(edges);
    }
    return { model: trained.model, scored };
  }

  private async allMentions(kind: KindName): Promise<Mentions> {
    const pieces: PackedMentions[] = [];
    for (const chunk of this.plan.chunks.keys()) {
      const stored = await readArtifact<PackedMentions>(this.db, this.runId, artifactNames.mentions(chunk, kind));
      pieces.push(stored ?? packMentions(mentionsIn(await this.conformChunk(chunk), kind)));
    }
    return concatPacked(pieces);
  }

  private async outcomeOfChanges(kindPlan: KindPlan): Promise<Outcome | undefined> {
    const { db } = this;
    const kind = KINDS[kindPlan.kind];
    const changes = await this.changes(kindPlan);
    const added = mentionsIn(await this.conformChanged(changes.added), kind.name);
    const retired = mentionsIn(await this.conformChanged(changes.retired), kind.name);
    const changed = added.table.size + retired.table.size;
    if (changed === 0) return undefined;

    const [state] = await orm(db).select().from(kindState).where(eq(kindState.kind, kind.name));
    const model = await currentModel(db, kind.name);
    if (model && state.mentions_changed_since + changed <= STALE_SHARE * state.mentions_at_training) {
      return resolveChanges(this.resolving(kind), model, { added, retired, touched: [] });
    }
    // A change that is small beside all the data can still be most of a small kind.
    const { rows } = await db.query<{ ids: number[] | null }>(
      `select json_agg(distinct record_id) as ids from assignment
       where kind = $1 and to_version is null and record_id <> all($2::int[])`,
      [kind.name, [...new Set(retired.record)]],
    );
    const mentions = concatMentions([await loadMentions(db, kind, rows[0].ids ?? []), added]);
    return resolveWhole(this.resolving(kind), mentions, changes, { ...kindPlan, train: true });
  }

  private changes({ seen }: KindPlan): Promise<ChangedRecords> {
    // Before a kind's first publish there is nothing for a row to succeed or be retired from.
    if (Object.keys(seen).length === 0 && this.wholeKinds.length === this.plan.kinds.length) {
      return Promise.resolve({ added: [], retired: [] });
    }
    return remember(this.changesByMarks, JSON.stringify(seen), () => changedRecords(this.db, seen, this.plan.marks));
  }

  private conformChanged(recordIds: number[]): Promise<Conformance> {
    const kinds = this.plan.kinds.map(({ kind }) => KINDS[kind]);
    return remember(this.conformedChanges, recordIds, () => conformAll(readRecords(this.db, recordIds), kinds));
  }

  private resolving(kind: Kind): Resolving {
    const { db, threads, onProgress } = this;
    return { db, kind, thresholds: thresholdsOf(this.plan.settings), threads, onProgress };
  }
}

function remember<K, V>(known: Map<K, V>, key: K, compute: () => V): V {
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as V;
}
