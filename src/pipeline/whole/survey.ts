import { succeedUnchanged } from '../../identity/succession.js';
import type { KindName } from '../../kinds/fields.js';
import type { Sightings } from '../../linkage/frequencies.js';
import { countsWords, wordSightings } from '../../linkage/shares/outline.js';
import { addSightings } from '../../linkage/sightings.js';
import type { LinkageSpec } from '../../linkage/spec.js';
import { slots } from '../artifacts.js';
import { changedRecords, replacedRecords } from '../changes.js';
import { currentModel } from '../models.js';
import { passOn } from '../outcome.js';
import { CHUNK_RECORDS, loadMentions } from '../records.js';
import { homeMentions } from './conform.js';
import { sharesOf, type Work } from './work.js';

export const WARNINGS = slots<string[], [kind: KindName]>('warnings');
export const RETIRED = slots<Uint32Array, [kind: KindName]>('retired');
export const WORDS = slots<Sightings[], [kind: KindName]>('words');

/** Settles what every share depends on: which rows succeed which, and how common each word is. */
export async function survey(work: Work): Promise<void> {
  const { artifacts, kind, layout } = work;
  const { retired, warnings } = await traceSuccessions(work);
  await artifacts.put(RETIRED(kind.name), retired);
  await artifacts.put(WARNINGS(kind.name), warnings);
  const { spec } = kind.resolver;
  if (spec && layout.shares > 1) await artifacts.put(WORDS(kind.name), await countWords(work, spec));
}

async function countWords(work: Work, spec: LinkageSpec): Promise<Sightings[]> {
  const words = new Map<string, Sightings>();
  for (const share of countsWords(spec) ? sharesOf(work) : []) {
    for (const seen of await wordSightings(spec, await homeMentions(work, share))) {
      const before = words.get(seen.name);
      words.set(seen.name, before ? addSightings([before, seen]) : seen);
    }
  }
  return [...words.values()];
}

async function traceSuccessions(work: Work) {
  const { db, kind, plan, kindPlan, layout } = work;
  const model = await currentModel(db, kind.name);
  const { rowCount } = await db.query('select from bronze_record where retired_by_load_id is not null limit 1');
  if (!rowCount || (!model && layout.size === 0)) return { retired: new Uint32Array(), warnings: [] };

  const load = (ids: ArrayLike<number>) => loadMentions(db, kind, ids);
  const { added, retired } = await changedRecords(db, kindPlan.seen, plan.marks);
  const replaced = await replacedRecords(db, kindPlan.seen, plan.marks);
  const isSettled = new Uint8Array(replaced.added.reduce((most, id) => Math.max(most, id + 1), 0));
  for (let from = 0; from < replaced.added.length; from += CHUNK_RECORDS) {
    const [olds, news] = [replaced.retired, replaced.added].map((ids) => [...ids.subarray(from, from + CHUNK_RECORDS)]);
    const changed = new Set(await succeedUnchanged(db, kind, olds, news, load));
    for (const at of olds.keys()) if (!changed.has(at)) isSettled[olds[at]] = isSettled[news[at]] = 1;
  }
  const [left, came] = [retired, added].map((ids) => ids.filter((id) => !isSettled[id]));
  // New rows vie for those that leave now, and are weighed together. Where none leaves, each finds its own forerunner.
  const atOnce = left.length > 0 ? came.length : CHUNK_RECORDS;
  const warnings: string[] = [];
  for (let from = 0; from < came.length; from += atOnce) {
    warnings.push(...(await passOn(work, await load(left), await load(came.subarray(from, from + atOnce)), model)));
  }
  return { retired: left, warnings };
}
