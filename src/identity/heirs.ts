import type { Kind } from '../kinds/kind.js';
import { contentAt, type Mentions } from '../linkage/mentions.js';

/** Pairs new rows with retired ones, one to one, and never with a stranger. The new rows come first in `mentions`. */
export class Heirs {
  readonly olds: number[] = [];
  readonly news: number[] = [];
  private readonly isPaired: Uint8Array;

  constructor(
    readonly kind: Kind,
    readonly mentions: Mentions,
    private readonly newCount: number,
  ) {
    this.isPaired = new Uint8Array(mentions.table.size);
  }

  unpairedNew = (): number[] => this.unpaired(0, this.newCount);

  /** The latest first. */
  unpairedOld = (): number[] =>
    this.unpaired(this.newCount, this.isPaired.length).sort(
      (a, b) => this.mentions.record[b] - this.mentions.record[a],
    );

  pair(old: number, row: number): boolean {
    const { record } = this.mentions;
    if (this.isPaired[old] || this.isPaired[row] || record[old] >= record[row]) return false;
    if (this.kind.isStranger(this.mentions, old, row)) return false;
    this.isPaired[old] = this.isPaired[row] = 1;
    this.olds.push(old);
    this.news.push(row);
    return true;
  }

  /** Pairs rows that have the same label, other than ''. Returns the new rows that found only strangers under it. */
  pairBy(labelOf: (row: number) => string, olds = this.unpairedOld()): number[] {
    const oldsByLabel = new Map<string, number[]>();
    for (const old of olds.toReversed()) {
      const label = labelOf(old);
      if (label && !oldsByLabel.get(label)?.push(old)) oldsByLabel.set(label, [old]);
    }
    if (oldsByLabel.size === 0) return [];
    return this.unpairedNew().filter((row) => {
      const candidates = oldsByLabel.get(labelOf(row));
      if (!candidates?.length) return false;
      const at = candidates.findLastIndex((old) => this.pair(old, row));
      if (at >= 0) candidates.splice(at, 1);
      return at < 0;
    });
  }

  private unpaired(start: number, end: number): number[] {
    const rows: number[] = [];
    for (let row = start; row < end; row++) if (!this.isPaired[row]) rows.push(row);
    return rows;
  }
}

/** One row that turns up under another key may be a namesake. So many show that the source was numbered afresh. */
const LEAST_RENUMBERED = 2;

/** Where the keys are only row numbers, unchanged rows find each other before a key can give an id to the next row. */
export function pairRenumbered(heirs: Heirs, entities: Int32Array): void {
  const { mentions } = heirs;
  const { source, keys } = mentions;
  const olds = heirs.unpairedOld().filter((old) => entities[old] >= 0);
  if (olds.length < LEAST_RENUMBERED) return;
  const labelOf = (row: number) => `${source[row]}\t${contentAt(mentions, row)}`;
  // Rows that are equal to each other, such as bare namesakes, are told apart by their keys alone.
  const keyOfLabel = new Map<string, string | null>();
  for (const old of olds) {
    const label = labelOf(old);
    keyOfLabel.set(label, keyOfLabel.has(label) ? null : keys[old]);
  }
  const sources = new Set(olds.map((old) => source[old]));
  const moved = new Uint32Array(mentions.sources.length);
  for (const row of heirs.unpairedNew().filter((row) => sources.has(source[row]))) {
    if ((keyOfLabel.get(labelOf(row)) ?? keys[row]) !== keys[row]) moved[source[row]]++;
  }
  heirs.pairBy((row) => {
    const label = moved[source[row]] >= LEAST_RENUMBERED ? labelOf(row) : '';
    return keyOfLabel.get(label) ? label : '';
  }, olds);
}

/** Returns, for each source, how many keys passed to a stranger. */
export function pairByKey(heirs: Heirs): Map<string, number> {
  const { mentions } = heirs;
  const keyOf = (row: number) => `${mentions.source[row]}\t${mentions.keys[row]}`;
  // A key can hold a couple, or several rows. Those that did not change find each other first.
  const seen = new Set<string>();
  const olds = heirs.unpairedOld();
  const shared = new Set(olds.map(keyOf).filter((key) => seen.size === seen.add(key).size));
  heirs.pairBy((row) => (shared.has(keyOf(row)) ? `${keyOf(row)}\t${contentAt(mentions, row)}` : ''));
  heirs.pairBy((row) => `${keyOf(row)}\t${mentions.part[row]}`);

  const strangers = new Map<string, number>();
  for (const row of heirs.pairBy(keyOf)) {
    const { name } = mentions.sources[mentions.source[row]];
    strangers.set(name, (strangers.get(name) ?? 0) + 1);
  }
  return strangers;
}

export function pairByFoundingKey(heirs: Heirs): void {
  heirs.pairBy((row) => heirs.kind.foundingKey?.(heirs.mentions, row) ?? '');
}

/** Rows edited only where it says nothing of who they are. `entities` is -1 for all but the rows that retire now. */
export function pairByContent(heirs: Heirs, entities: Int32Array): void {
  const { mentions } = heirs;
  const olds = heirs.unpairedOld().filter((old) => entities[old] >= 0);
  const sources = new Set(olds.map((old) => mentions.source[old]));
  heirs.pairBy(
    (row) => (sources.has(mentions.source[row]) ? `${mentions.source[row]}\t${contentAt(mentions, row)}` : ''),
    olds,
  );
}
