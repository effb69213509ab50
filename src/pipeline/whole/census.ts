// Conforming deals each mention to a home, and a kind's shares are runs of homes. The census tells how many are where.
import { inSnapshot, type Pool } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import { sumOf } from '../../normalize/sum.js';
import { Artifacts, slots } from '../artifacts.js';
import type { RunPlan } from '../plan.js';
import type { BatchStats } from '../source-stats.js';

export interface ChunkCensus {
  stats: BatchStats[];
  kinds: Partial<Record<KindName, { columns: string[]; sizeOfHome: Uint32Array }>>;
}

export const CENSUS = slots<ChunkCensus, [chunk: number]>('census');

export const readCensus = (artifacts: Artifacts, { chunks }: RunPlan): Promise<ChunkCensus[]> =>
  artifacts.getAll(chunks.map((_, chunk) => CENSUS(chunk)));

export const censusOfRun = (pool: Pool, runId: number, plan: RunPlan): Promise<ChunkCensus[]> =>
  inSnapshot(pool, (client) => readCensus(new Artifacts(client, runId), plan));

export interface Layout {
  shares: number;
  homesOf(share: number): number[];
  /** The kind's rows are numbered share by share: where each begins, and last their number. */
  starts: number[];
  size: number;
  /** The columns that any of its rows fills. */
  columns: string[];
}

export function layoutOf(census: readonly ChunkCensus[], plan: RunPlan, kind: KindName): Layout {
  const chunks = census.flatMap(({ kinds }) => kinds[kind] ?? []);
  const sizes = Array.from({ length: plan.sharing?.homes ?? 1 }, (_, home) =>
    sumOf(chunks, (chunk) => chunk.sizeOfHome[home]),
  );
  const size = sumOf(sizes, (rows) => rows);
  const needed = Math.ceil(size / (plan.sharing?.rows ?? Infinity)) || 1;
  const homesInShare = Math.floor(sizes.length / needed) || 1;
  const shares = Math.ceil(sizes.length / homesInShare);
  const homesOf = (share: number) => [...sizes.keys()].slice(share * homesInShare, (share + 1) * homesInShare);
  const starts = [0];
  for (let share = 0; share < shares; share++)
    starts.push(starts[share] + sumOf(homesOf(share), (home) => sizes[home]));
  return { shares, homesOf, starts, size, columns: [...new Set(chunks.flatMap(({ columns }) => columns))] };
}
