import type { KindName } from '../../kinds/fields.js';
import { Frequencies, type Sightings } from '../../linkage/frequencies.js';
import { NO_MODEL } from '../../linkage/resolver.js';
import { gathered } from '../../linkage/shared-arrays.js';
import { outlineOf } from '../../linkage/shares/outline.js';
import { slots } from '../artifacts.js';
import { homeMentions } from './conform.js';
import { WORDS } from './survey.js';
import { keptModel, type Work } from './work.js';

type OfShare = [kind: KindName, share: number];

/** By row. */
export const RECORDS = slots<Uint32Array, OfShare>('records');
export const IDENTITIES = slots<Uint32Array, OfShare>('identities');
export const CONTENTS = slots<Uint32Array, OfShare>('contents');
export const HASHES = slots<Uint32Array, [...OfShare, term: string]>('hashes');
/** Records that share one of these keys must be resolved together. */
export const TIES = slots<{ records: Uint32Array; keys: Uint32Array }, OfShare>('ties');
export const TERMS = slots<{ filled: string[]; sighted: string[] }, OfShare>('terms');
export const SIGHTINGS = slots<Sightings, [...OfShare, name: string]>('sightings');

/** Reduces a share to the numbers that `block` and `group` read, so that they never hold its text. */
export async function count(work: Work, share: number): Promise<void> {
  const { artifacts, kind } = work;
  const { name, resolver } = kind;
  const mentions = await homeMentions(work, share);
  const outline = resolver.spec && (await outlineOf(resolver.spec, mentions, await wordCounts(work)));
  const { rows, keys } = outline?.ties ?? resolver.blockingKeys(mentions, NO_MODEL);
  await artifacts.put(RECORDS(name, share), mentions.record);
  await artifacts.put(TIES(name, share), { records: gathered(mentions.record, rows), keys });
  if (!outline) return;

  const { identity, content, hashes, filled, sightings } = outline;
  await artifacts.put(IDENTITIES(name, share), identity);
  await artifacts.put(CONTENTS(name, share), content);
  for (const term in hashes) await artifacts.put(HASHES(name, share, term), hashes[term]);
  for (const seen of sightings) await artifacts.put(SIGHTINGS(name, share, seen.name), seen);
  await artifacts.put(TERMS(name, share), { filled, sighted: sightings.map((seen) => seen.name) });
}

async function wordCounts(work: Work): Promise<Frequencies> {
  const kept = await keptModel(work);
  if (kept) return Frequencies.of(kept);
  const words = new Frequencies();
  for (const seen of await work.artifacts.get(WORDS(work.kind.name))) words.record(seen);
  return words;
}
