import type { RecordBatch, SourceProfile } from '../../src/kinds/kind.js';
import { tableOf, valueAt, type Table } from '../../src/linkage/table.js';

/** Rows of fields as one source's batch. Their keys are their places. */
export function batchOf(rows: Record<string, string>[], source: Partial<SourceProfile> = {}): RecordBatch {
  return {
    source: {
      ...{
        name: 'list',
        kind: 'person',
        trust: 0.8,
        country: 'US',
        nameOrder: 'given-first',
        addressRole: 'located_at',
      },
      ...{ oneRowPerEntity: false, matchTarget: false, hasSharedKeys: false },
      ...source,
    },
    fields: tableOf(rows),
    keys: rows.map((_, row) => String(row)),
    records: Uint32Array.from(rows, (_, row) => row),
  };
}

/** Each row's filled cells. */
export const rowsOfTable = (table: Table): Record<string, string>[] =>
  Array.from({ length: table.size }, (_, row) =>
    Object.fromEntries(
      Object.keys(table.columns)
        .map((name) => [name, valueAt(table, name, row)])
        .filter(([, value]) => value),
    ),
  );
