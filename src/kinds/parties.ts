import type { Table } from '../linkage/table.js';
import type { Conformed, SourceProfile } from './kind.js';

/** Who the rows of a batch name, each sent to its own pool. */
export interface Parties {
  /** Columns `title`, `given_name`, `middle_name`, `family_name`, `suffix` and `nickname`, spelled for display. */
  persons: Conformed;
  /** Column `name`. */
  organizations: Conformed;
  /** Rows whose name is no name. */
  notNames: Uint32Array;
}

export function conformParties(_fields: Table, _source: SourceProfile): Parties {
  const none = { table: { size: 0, columns: {} }, rows: new Uint32Array() };
  return { persons: none, organizations: none, notNames: none.rows };
}
