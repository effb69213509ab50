import type { GoldenField } from '../kinds/kind.js';
import { LOW_TRUST, type Mentions } from '../linkage/mentions.js';
import { columnOf, type Column } from '../linkage/table.js';
import { mix32 } from '../normalize/hash.js';

export const NO_RECORD = -1;
const MAX_RANKED_SOURCES = 1000;

/** Chooses, for one golden field, which of an entity's records supplies it. */
export class Survivor {
  readonly columns: Column[];
  private readonly filledColumns: Column[];
  private readonly telling: Uint32Array[];
  private readonly sourceRank: number[];
  private readonly finalists: number[] = [];

  /**
   * @param rankedSources Sources to prefer, best first. Among records of equal rank the choice is automatic.
   * @param withheld Rows that may not supply this field.
   */
  constructor(
    readonly field: GoldenField,
    private readonly mentions: Mentions,
    rankedSources: readonly string[] = [],
    private readonly withheld?: Uint8Array,
  ) {
    const { table, sources } = mentions;
    this.columns = field.columns.map((name) => columnOf(table, name));
    this.filledColumns = this.columns.filter((column) => column.values.length > 1);
    this.telling = (field.presentWhen ?? field.columns).flatMap((name) => table.columns[name]?.codes ?? []);
    this.sourceRank = sources.map(({ name }) =>
      rankedSources.includes(name) ? MAX_RANKED_SOURCES - rankedSources.indexOf(name) : 0,
    );
  }

  /** Valid, then trusted, frequent, complete and recent. */
  choose(members: Uint32Array): number {
    if (this.telling.length === 0) return NO_RECORD;
    if (members.length === 1) return this.has(members[0]) ? members[0] : NO_RECORD;

    const { finalists } = this;
    let count = 0;
    let best = -1;
    for (const row of members) {
      if (!this.has(row)) continue;
      const standing = this.standing(row);
      if (standing > best) {
        best = standing;
        count = 0;
      }
      if (standing === best) finalists[count++] = row;
    }
    if (count <= 1) return count === 1 ? finalists[0] : NO_RECORD;
    return this.breakTie(count, members);
  }

  withholdsAny(members: Uint32Array): boolean {
    return members.some((row) => this.withheld?.[row]);
  }

  private has(row: number): boolean {
    if (this.withheld?.[row]) return false;
    for (const codes of this.telling) if (codes[row] !== 0) return true;
    return false;
  }

  /** Low trust ranks below all else, whatever the ranked list says: it never supplies what a better source has. */
  private standing(row: number): number {
    const { trust, source } = this.mentions;
    const leads = trust[row] >= LOW_TRUST * 100 ? 1 : 0;
    const valid = this.field.isValid?.(this.mentions, row) === false ? 0 : 1;
    return ((leads * 2 + valid) * (MAX_RANKED_SOURCES + 1) + this.sourceRank[source[row]]) * 101 + trust[row];
  }

  private breakTie(count: number, members: Uint32Array): number {
    const { trust, record } = this.mentions;
    const lowTrustVotes = trust[this.finalists[0]] < LOW_TRUST * 100;
    const votes = new Map<number, number>();
    for (const row of members) {
      if (trust[row] < LOW_TRUST * 100 && !lowTrustVotes) continue;
      const value = this.signature(row);
      votes.set(value, (votes.get(value) ?? 0) + 1);
    }
    let winner = NO_RECORD;
    let best = -1;
    for (let at = 0; at < count; at++) {
      const row = this.finalists[at];
      const merit = (votes.get(this.signature(row)) ?? 0) * 2 ** 24 + this.fullness(row);
      if (merit > best || (merit === best && record[row] > record[winner])) {
        winner = row;
        best = merit;
      }
    }
    return winner;
  }

  private signature(row: number): number {
    let signature = 0;
    for (const codes of this.telling) signature = mix32(signature + codes[row] + 1);
    return signature >> 1;
  }

  /** More parts first, then fewer of them mere initials. */
  private fullness(row: number): number {
    let fullness = 0;
    for (const { codes, values } of this.filledColumns) {
      if (codes[row] !== 0) fullness += values[codes[row]].length > 1 ? 101 : 100;
    }
    return 100 * fullness + (this.field.detail?.(this.mentions, row) ?? 0);
  }
}
