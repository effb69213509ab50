import { keyAt } from '../identity/mention-key.js';
import type { Mentions } from '../linkage/mentions.js';
import type { Constraints } from '../linkage/resolver.js';

/** New places for some mentions, by key: those with one name stay together, and those with null are left to the model. */
export type Placing = ReadonlyMap<number, string | null>;

const OPEN = -1;

/**
 * Edits `settled`, each row's present entity, into the entities that a steward's action asks for. Groups that
 * decisions join become one, and a group that a decision parts is opened, for the model to divide.
 */
export const regrouping =
  (placing: Placing = new Map()) =>
  (mentions: Mentions, settled: Int32Array, { same, different }: Pick<Constraints, 'same' | 'different'>): void => {
    const groups = new Map<string, number>();
    settled.forEach((entity, row) => {
      const place = placing.get(keyAt(mentions, row));
      const name = place ?? `${entity}`;
      if (!groups.has(name)) groups.set(name, groups.size);
      settled[row] = place === null || entity === OPEN ? OPEN : (groups.get(name) ?? OPEN);
    });
    const move = (from: number, to: number) => {
      if (from !== to) settled.forEach((group, row) => group === from && (settled[row] = to));
    };

    // A row that a decision joins to a settled one is no longer open, and may in turn settle another.
    for (let changed = true; changed;) {
      changed = false;
      for (const [a, b] of same) {
        if (settled[a] === settled[b]) continue;
        if (settled[a] === OPEN || settled[b] === OPEN) settled[a] = settled[b] = Math.max(settled[a], settled[b]);
        else move(settled[b], settled[a]);
        changed = true;
      }
    }
    for (const [a, b] of different) if (settled[a] === settled[b]) move(settled[a], OPEN);
  };
