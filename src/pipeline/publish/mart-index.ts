import type { Client } from '../../db/pool.js';
import type { MartRow } from '../../kinds/kind.js';
import type { Mentions } from '../../linkage/mentions.js';

/** Tables that follow from a mart, kept in step inside the publishing transaction. One instance serves one outcome. */
export interface MartIndex {
  /** The tables that it fills. While one is empty, publishing builds its indexes after loading it. */
  tables: readonly string[];
  /** Called first, while the mart still holds the rows that are about to be deleted or rewritten. */
  retract(client: Client, ids: readonly string[]): Promise<void>;
  /** Called for each row that is written to the mart. Keep what is needed of `row`, not the object. */
  add(row: MartRow, mentions: Mentions, members: Uint32Array): void;
  /** Called last, when the mart holds the new rows (on a first publish, without its indexes yet). */
  write(client: Client, version: number): Promise<void>;
}
