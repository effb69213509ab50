import type { Kind } from '../../kinds/kind.js';
import type { Mentions } from '../../linkage/mentions.js';
import type { Resolution } from '../../linkage/resolver.js';
import { hash32, mix32 } from '../../normalize/hash.js';

// Consonants only, which no spreadsheet reads as a number or a date.
const LETTERS = Buffer.from('BCDFGHJKMNPQRSTV');
const STEPS = 10_000;
const UNANSWERED = 0xffff;

function spell(half: number): string {
  const letter = (shift: number) => LETTERS[(half >>> shift) & 15];
  return String.fromCharCode(
    letter(28),
    letter(24),
    letter(20),
    letter(16),
    letter(12),
    letter(8),
    letter(4),
    letter(0),
  );
}

/** Each input row's entity, and how sure that is. A row stands for the first mention of it that is noted. */
export class Answers {
  private readonly high: Uint32Array;
  private readonly low: Uint32Array;
  private readonly steps: Uint16Array;
  private readonly endings: (string | undefined)[] = new Array<undefined>(STEPS + 1);

  constructor(rows: number) {
    this.high = new Uint32Array(rows);
    this.low = new Uint32Array(rows);
    this.steps = new Uint16Array(rows).fill(UNANSWERED);
  }

  /** An entity is named by the least 64-bit hash of its members' keys, so row order does not change its id. */
  note(kind: Kind, mentions: Mentions, { cluster, clusterCount, probability }: Resolution): void {
    const { table, keys, part, source, record } = mentions;
    const seeds = mentions.sources.map(({ name }) => hash32(`${kind.name} ${name}`));
    const sharedKeys = table.columns.shared_key?.codes;
    const high = new Uint32Array(clusterCount).fill(0xffffffff);
    const low = new Uint32Array(clusterCount);
    for (let row = 0; row < table.size; row++) {
      // Rows that share a key can be kept apart, so there the key alone does not tell them apart.
      const key = sharedKeys?.[row] ? [keys[row], ...kind.namesOf(mentions, row)].join() : keys[row];
      const seed = mix32(seeds[source[row]] + part[row]);
      const first = hash32(key, seed);
      if (first > high[cluster[row]]) continue;
      const second = hash32(key, mix32(seed));
      if (first < high[cluster[row]] || second > low[cluster[row]]) low[cluster[row]] = second;
      high[cluster[row]] = first;
    }
    for (let row = 0; row < table.size; row++) {
      if (this.steps[record[row]] !== UNANSWERED) continue;
      this.high[record[row]] = high[cluster[row]];
      this.low[record[row]] = low[cluster[row]];
      this.steps[record[row]] = Math.round(probability[row] * STEPS);
    }
  }

  /** The rest of a row's line after its key. A row that names nothing stays alone, with no probability. */
  cells(row: number, source: string, key: string): string {
    const step = this.steps[row];
    if (step === UNANSWERED) return `,${spell(hash32(key, hash32(source)))}${spell(hash32(source + key))},\n`;
    return `,${spell(this.high[row])}${spell(this.low[row])}${(this.endings[step] ??= `,${step / STEPS}\n`)}`;
  }
}
