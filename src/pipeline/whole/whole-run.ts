import type { Client } from '../../db/pool.js';
import { KINDS } from '../../kinds/registry.js';
import { Artifacts, slots } from '../artifacts.js';
import type { Resolving } from '../outcome.js';
import type { KindPlan, RunPlan } from '../plan.js';
import { latestVersion } from '../publish/lock.js';
import type { ResolvedKind } from '../publish/resolved.js';
import { thresholdsOf } from '../settings.js';
import type { BatchStats } from '../source-stats.js';
import { kindTasks, type KindTask } from '../tasks.js';
import { block } from './block.js';
import { layoutOf, readCensus } from './census.js';
import { conform } from './conform.js';
import { count } from './count.js';
import { group, move } from './group.js';
import { resolve, resolvedWhole } from './resolve.js';
import { deal, score } from './score.js';
import { survey } from './survey.js';
import type { Work } from './work.js';

const STEPS: Record<KindTask['stage'], (work: Work, share: number) => Promise<void>> = {
  survey,
  count,
  block,
  deal,
  score,
  group,
  move,
  resolve,
};

const DONE = slots<string, (string | number)[]>('done');
const STAGES_ON_A_BASIS = ['group', 'move', 'resolve'];

const markOf = ({ stage, kind, share }: KindTask, { basis }: Work) =>
  DONE(stage, kind, share, STAGES_ON_A_BASIS.includes(stage) ? basis : '');

/**
 * Does the tasks that resolve whole kinds, within the caller's transaction. A task marks itself done there, so its
 * results stand whole or not at all, and it is done once however often it is delivered.
 */
export class WholeRun {
  private readonly artifacts: Artifacts;

  constructor(
    private readonly client: Client,
    runId: number,
    private readonly plan: RunPlan,
    private readonly threads: number,
    private readonly onProgress?: Resolving['onProgress'],
  ) {
    this.artifacts = new Artifacts(client, runId);
  }

  async conform(chunk: number): Promise<void> {
    if (await this.artifacts.claim(DONE('conform', chunk)))
      await conform(this.client, this.artifacts, this.plan, chunk);
  }

  /** A task whose inputs were lost in a crash, or outdated by a steward, is left for `resolved`. */
  async perform(task: KindTask): Promise<void> {
    const kindPlan = this.plan.kinds.find(({ kind }) => kind === task.kind) as KindPlan;
    const work = await this.workOn(kindPlan);
    if (!work) return;
    const tasks = kindTasks(kindPlan, work.layout);
    const first = tasks.findIndex(({ stage }) => stage === task.stage);
    if (!tasks.some(({ stage, share }) => stage === task.stage && share === task.share)) return;
    const needed = tasks.filter(({ stage }) => stage === tasks[first - 1]?.stage).map((other) => markOf(other, work));
    if ((await this.artifacts.getAll(needed)).length === needed.length) await this.once(task, work);
  }

  /** Conforms whatever is not, and gives the counts of all. */
  async stats(): Promise<BatchStats[]> {
    for (const chunk of this.plan.chunks.keys()) await this.conform(chunk);
    return (await readCensus(this.artifacts, this.plan)).flatMap(({ stats }) => stats);
  }

  /** Does whatever of the kind's tasks is undone. Call `stats` first. */
  async resolved(kindPlan: KindPlan): Promise<ResolvedKind> {
    const work = (await this.workOn(kindPlan)) as Work;
    for (const task of kindTasks(kindPlan, work.layout)) await this.once(task, work);
    return resolvedWhole(work);
  }

  private async once(task: KindTask, work: Work): Promise<void> {
    if (await this.artifacts.claim(markOf(task, work))) await STEPS[task.stage](work, task.share);
  }

  /** Nothing while any chunk is not conformed. */
  private async workOn(kindPlan: KindPlan): Promise<Work | undefined> {
    const { client: db, artifacts, plan, threads, onProgress } = this;
    const census = await readCensus(artifacts, plan);
    if (census.length < plan.chunks.length) return undefined;
    const layout = layoutOf(census, plan, kindPlan.kind);
    const resolving = { db, kind: KINDS[kindPlan.kind], thresholds: thresholdsOf(plan.settings), threads };
    const basis = await latestVersion(db);
    return {
      ...resolving,
      onProgress: layout.shares > 1 ? undefined : onProgress,
      artifacts,
      plan,
      kindPlan,
      layout,
      basis,
    };
  }
}
