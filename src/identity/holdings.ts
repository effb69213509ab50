import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import type { Mentions } from '../linkage/mentions.js';
import { keyAt } from './mention-key.js';
import { NumberMap } from './number-map.js';
import type { Present } from './present.js';
import { readTrails } from './registry.js';

/** How the rows that are being resolved stand to the entities that there were. */
export interface Holdings {
  /** For each row, its own present assignment as an index into `Present`, or -1. */
  own: Int32Array;
  /** For each row, the assignment by which it holds an id: its own, or that of the row which it replaces; or -1. */
  held: Int32Array;
  /** Rows that come back after an absence, with the id that they last had. */
  returning: Map<number, number>;
}

export async function findHoldings(
  db: Queryable,
  kind: KindName,
  mentions: Mentions,
  present: Present,
  hasHistory: boolean,
): Promise<Holdings> {
  const slots = NumberMap.of(present.key);
  const own = new Int32Array(mentions.table.size);
  const isHeld = new Uint8Array(present.size);
  const newRows: number[] = [];
  for (let row = 0; row < own.length; row++) {
    own[row] = slots.get(keyAt(mentions, row));
    if (own[row] >= 0) isHeld[own[row]] = 1;
    else if (hasHistory) newRows.push(row);
  }

  const held = own.slice();
  const returning = new Map<number, number>();
  const trails = await readTrails(
    db,
    kind,
    newRows.map((row) => keyAt(mentions, row)),
  );
  for (const row of newRows) {
    const last = trails.get(keyAt(mentions, row))?.[0];
    if (!last) continue;
    const slot = last.to === null ? slots.get(last.key) : -1;
    if (slot >= 0 && !isHeld[slot]) held[row] = slot;
    else returning.set(row, last.id);
  }
  return { own, held, returning };
}
