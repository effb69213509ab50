import type { Kind } from '../../kinds/kind.js';
import type { Model } from '../../linkage/resolver.js';
import type { Artifacts, Slot } from '../artifacts.js';
import { currentModel } from '../models.js';
import type { Resolving } from '../outcome.js';
import type { KindPlan, RunPlan } from '../plan.js';
import type { Layout } from './census.js';

/** What a task of one kind works with. `db` is in the task's transaction. */
export interface Work extends Resolving {
  kind: Kind;
  artifacts: Artifacts;
  plan: RunPlan;
  kindPlan: KindPlan;
  layout: Layout;
  /** The last version. What follows from served entities and from decisions holds only while it is the last. */
  basis: number;
}

export const sharesOf = ({ layout }: Work): number[] => Array.from({ length: layout.shares }, (_, share) => share);

export const fromAllShares = <T>(work: Work, slotOf: (share: number) => Slot<T>): Promise<T[]> =>
  work.artifacts.getAll(sharesOf(work).map(slotOf));

/** The stored model, unless this run trains another. */
export const keptModel = async ({ db, kind, kindPlan }: Work): Promise<Model | undefined> =>
  kindPlan.train ? undefined : currentModel(db, kind.name);
