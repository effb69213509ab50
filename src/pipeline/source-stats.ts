import type { MentionsByKind } from '../kinds/conform.js';
import type { KindName } from '../kinds/fields.js';
import type { RecordBatch } from '../kinds/kind.js';
import { KINDS } from '../kinds/registry.js';
import { sumOf } from '../normalize/sum.js';
import type { RunReport } from './report.js';

/** Counts over one conformed batch. */
export interface BatchStats {
  source: string;
  rows: number;
  /** Rows that gave a mention of no kind but address: no name, or one that is no name. */
  unnamed: number;
  kinds: { kind: KindName; mentions: number; filled: Record<string, number> }[];
}

export function batchStats(batch: RecordBatch, conformed: MentionsByKind): BatchStats {
  const named = new Set<number>();
  const kinds: BatchStats['kinds'] = [];
  for (const kind of Object.keys(conformed) as KindName[]) {
    const { table, record } = conformed[kind] as NonNullable<MentionsByKind[KindName]>;
    if (table.size === 0) continue;
    if (kind !== 'address' || batch.source.kind === 'address') for (const id of record) named.add(id);
    const filled = KINDS[kind].keyColumns.map((name) => [name, countFilled(table.columns[name]?.codes)] as const);
    kinds.push({ kind, mentions: table.size, filled: Object.fromEntries(filled) });
  }
  const unnamed = batch.source.kind in conformed ? batch.fields.size - named.size : 0;
  return { source: batch.source.name, rows: batch.fields.size, unnamed, kinds };
}

function countFilled(codes: Uint32Array = new Uint32Array()): number {
  let filled = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] !== 0) filled++;
  return filled;
}

export function sourceReport(source: string, rows: number, stats: readonly BatchStats[]): RunReport['sources'][number] {
  const batches = stats.filter((batch) => batch.source === source);
  const perKind = batches.flatMap((batch) => batch.kinds);
  const kinds = [...new Set(perKind.map((counts) => counts.kind))].map((kind) => {
    const counts = perKind.filter((candidate) => candidate.kind === kind);
    const mentions = sumOf(counts, (count) => count.mentions);
    const nullRate = (name: string) => Number((1 - sumOf(counts, (count) => count.filled[name]) / mentions).toFixed(4));
    const null_rates = Object.fromEntries(KINDS[kind].keyColumns.map((name) => [name, nullRate(name)]));
    return { kind, mentions, null_rates };
  });
  const [handled, unnamed] = [sumOf(batches, (batch) => batch.rows), sumOf(batches, (batch) => batch.unnamed)];
  return { source, rows, rows_handled: handled, rows_unnamed: unnamed, kinds };
}
