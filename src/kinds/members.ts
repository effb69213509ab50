import { LOW_TRUST, trustAt, type Mentions } from '../linkage/mentions.js';
import { valueAt } from '../linkage/table.js';
import type { GoldenField } from './kind.js';

/** An entity's distinct values of a column, sorted. Low-trust records add theirs only where no better record has one. */
export function distinctValues(mentions: Mentions, members: Uint32Array, column: string): string[] {
  const filled = members.filter((row) => valueAt(mentions.table, column, row) !== '');
  const trusted = filled.filter((row) => trustAt(mentions, row) >= LOW_TRUST);
  const rows = trusted.length > 0 ? trusted : filled;
  return [...new Set(Array.from(rows, (row) => valueAt(mentions.table, column, row)))].sort();
}

/** Golden fields that are one column each. */
export const plainFields = (...columns: string[]): GoldenField[] => columns.map((name) => ({ name, columns: [name] }));

/** The given columns that a record fills, for `Kind.factsOf`. */
export function filledValues(mentions: Mentions, row: number, columns: readonly string[]) {
  const entries = columns.map((name) => [name, valueAt(mentions.table, name, row)]).filter(([, value]) => value);
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, string>) : undefined;
}
