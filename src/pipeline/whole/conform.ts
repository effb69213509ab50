import type { Queryable } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import type { Kind } from '../../kinds/kind.js';
import { KINDS } from '../../kinds/registry.js';
import { groupRows, rowsOf } from '../../linkage/groups.js';
import { selectMentions, type Mentions } from '../../linkage/mentions.js';
import { packMentions, type PackedMentions } from '../../linkage/packed.js';
import { hash32, mix32 } from '../../normalize/hash.js';
import { slots, type Artifacts } from '../artifacts.js';
import type { RunPlan } from '../plan.js';
import { CHUNK_RECORDS, conformAll, readRange } from '../records.js';
import { CENSUS, type ChunkCensus } from './census.js';
import { joinPacked } from './packets.js';
import type { Work } from './work.js';

const MENTIONS = slots<PackedMentions, [kind: KindName, home: number, chunk: number]>('home');

/** Conforms a chunk of the records, and deals its mentions to their homes. */
export async function conform(db: Queryable, artifacts: Artifacts, plan: RunPlan, chunk: number): Promise<void> {
  const kinds = plan.kinds.flatMap(({ kind, wholeBecause }) => (wholeBecause ? KINDS[kind] : []));
  const from = plan.chunks[chunk];
  const { stats, mentionsOf } = await conformAll(await readRange(db, plan.marks, from, from + CHUNK_RECORDS), kinds);
  const census: ChunkCensus = { stats, kinds: {} };
  const homes = plan.sharing?.homes ?? 1;
  for (const kind of kinds) {
    const mentions = mentionsOf(kind.name);
    const { size, columns } = mentions.table;
    if (size === 0) continue;
    const byHome = groupRows(homes > 1 ? homesOf(kind, mentions, homes) : new Uint8Array(size), homes);
    const sizeOfHome = new Uint32Array(homes).map((_, home) => rowsOf(byHome, home).length);
    census.kinds[kind.name] = { columns: Object.keys(columns), sizeOfHome };
    for (const [home, rows] of sizeOfHome.entries()) {
      if (rows === 0) continue;
      const dealt = rows === size ? mentions : selectMentions(mentions, rowsOf(byHome, home));
      await artifacts.put(MENTIONS(kind.name, home, chunk), packMentions(dealt));
    }
  }
  await artifacts.put(CENSUS(chunk), census);
}

function homesOf({ resolver }: Kind, { table, record }: Mentions, homes: number): Uint32Array {
  if (!resolver.homeColumns) return record.map((id) => mix32(id) % homes);
  const homeOfRow = new Uint32Array(table.size);
  for (const { codes, values } of resolver.homeColumns(table).toReversed()) {
    const homeOfCode = values.map((value) => mix32(hash32(value)) % homes);
    for (let row = 0; row < table.size; row++) if (codes[row] !== 0) homeOfRow[row] = homeOfCode[codes[row]];
  }
  return homeOfRow;
}

/** A share's mentions as conforming dealt them, in the order in which the layout numbers them. */
export async function homeMentions({ artifacts, kind, layout, plan }: Work, share: number): Promise<Mentions> {
  const wanted = layout
    .homesOf(share)
    .flatMap((home) => plan.chunks.map((_, chunk) => MENTIONS(kind.name, home, chunk)));
  return joinPacked(await artifacts.getAll(wanted), layout);
}
