import { compareMentions, LOW_TRUST, trustAt, type Mentions } from '../../linkage/mentions.js';
import type { Constraints } from '../../linkage/resolver.js';
import { columnOf } from '../../linkage/table.js';
import type { KeyGroups } from './keys.js';

/** Groups of rows that grow by joining. A row that some rule may keep from its key's group begins in one of its own. */
class Joins {
  private readonly parent: number[];
  private readonly nodeOfRow: Uint32Array;
  private readonly barred = new Map<number, number[]>();

  constructor({ group, groupCount }: KeyGroups, loose: Iterable<number>) {
    this.parent = Array.from({ length: groupCount }, (_, node) => node);
    this.nodeOfRow = group.slice();
    for (const row of loose) this.nodeOfRow[row] = this.parent.push(this.parent.length) - 1;
  }

  root(node: number): number {
    const { parent } = this;
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  }

  of(row: number): number {
    return this.root(this.nodeOfRow[row]);
  }

  keepApart(a: number, b: number): void {
    if (!this.barred.get(this.of(a))?.push(b)) this.barred.set(this.of(a), [b]);
    if (!this.barred.get(this.of(b))?.push(a)) this.barred.set(this.of(b), [a]);
  }

  /** Joins two roots unless a steward keeps them apart, and says whether they are now one. */
  join(a: number, b: number): boolean {
    if (a === b) return true;
    const barred = this.barred.get(a);
    if (barred?.some((row) => this.of(row) === b)) return false;
    this.parent[a] = b;
    if (barred) this.barred.set(b, barred.concat(this.barred.get(b) ?? []));
    return true;
  }
}

/** Of the rows that a one-row-per-entity source has under one key, all but the first. */
function surplusRows(mentions: Mentions, { group, groupCount }: KeyGroups): number[] {
  const { sources, source } = mentions;
  const kept = new Map<number, number>();
  const surplus: number[] = [];
  for (let row = 0; row < group.length; row++) {
    if (!sources[source[row]].oneRowPerEntity) continue;
    const slot = source[row] * groupCount + group[row];
    const rival = kept.get(slot);
    const wins = rival === undefined || compareMentions(mentions, row, rival) < 0;
    if (wins) kept.set(slot, row);
    if (rival !== undefined) surplus.push(wins ? rival : row);
  }
  return surplus;
}

export interface Bound {
  /** Equal for the rows of one address. Not dense. */
  node: Uint32Array;
  /** The rows that something other than their key put where they are. */
  methods: Map<number, string>;
}

/** Lays stewards' decisions, enforced links and `one_row_per_entity` over the groups that the keys give. */
export function bind(mentions: Mentions, groups: KeyGroups, { same, different }: Constraints): Bound {
  const inOrder = (a: number, b: number) => compareMentions(mentions, a, b);
  const surplus = new Set(surplusRows(mentions, groups));
  const contested = [...new Set(different.flat())].filter((row) => !surplus.has(row)).sort(inOrder);
  const joins = new Joins(groups, [...surplus, ...contested]);
  const methods = new Map<number, string>();

  for (const [a, b] of different) joins.keepApart(a, b);
  for (const [a, b] of same) {
    joins.join(joins.of(a), joins.of(b));
    methods.set(a, 'manual').set(b, 'manual');
  }

  for (const name of Object.keys(mentions.table.columns).sort()) {
    if (!name.startsWith('link:')) continue;
    const { codes } = columnOf(mentions.table, name);
    const linked = [...codes.keys()].filter((row) => codes[row] !== 0 && trustAt(mentions, row) >= LOW_TRUST);
    const firsts = new Map<number, number>();
    for (const row of different.length > 0 ? linked.sort(inOrder) : linked) {
      const first = firsts.get(codes[row]);
      if (first === undefined) firsts.set(codes[row], row);
      else if (joins.join(joins.of(row), joins.of(first))) {
        for (const each of [first, row]) if (!methods.has(each)) methods.set(each, 'enforced_link');
      }
    }
  }

  // A row that may not return to its key's group joins the first of the others turned away from it that it may.
  const turnedAway = new Map<number, number[]>();
  for (const row of contested) {
    const group = groups.group[row];
    const others = turnedAway.get(group) ?? [];
    if (joins.join(joins.of(row), joins.root(group))) continue;
    if (!others.some((other) => joins.join(joins.of(row), joins.of(other)))) turnedAway.set(group, [...others, row]);
  }
  return { node: groups.group.map((_, row) => joins.of(row)), methods };
}
