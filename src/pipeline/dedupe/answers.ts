import type { Kind } from '../../kinds/kind.js';
import type { Mentions } from '../../linkage/mentions.js';
import type { Resolution } from '../../linkage/resolver.js';
import { writeText } from '../../normalize/bytes.js';
import { hash32, mix32 } from '../../normalize/hash.js';

// Consonants only, which no spreadsheet reads as a number or a date.
const LETTERS = Buffer.from('BCDFGHJKMNPQRSTV');
const STEPS = 10_000;
const UNANSWERED = 0xffff;
const ID_LETTERS = 16;
const COMMA = 0x2c;
/** The most that `Answers.write` writes: `,ID,0.9999` and the line's end. */
export const ANSWER_BYTES = ID_LETTERS + 9;

function writeId(into: Buffer, at: number, high: number, low: number): number {
  for (let shift = 28; shift >= 0; shift -= 4) into[at++] = LETTERS[(high >>> shift) & 15];
  for (let shift = 28; shift >= 0; shift -= 4) into[at++] = LETTERS[(low >>> shift) & 15];
  return at;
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
    // Rows that share a key can be kept apart, so there the key alone does not tell them apart.
    const keyOf = (row: number) => (sharedKeys?.[row] ? [keys[row], ...kind.namesOf(mentions, row)].join() : keys[row]);
    const seedOf = (row: number) => mix32(seeds[source[row]] + part[row]);
    const firsts = new Uint32Array(table.size);
    const seconds = new Uint32Array(table.size);
    for (let row = 0; row < table.size; row++) {
      firsts[row] = hash32(keyOf(row), seedOf(row));
      seconds[row] = hash32(keyOf(row), mix32(seedOf(row)));
    }
    // Both halves side by side, and loops that do nothing else, so that the scattered reads are few and overlap.
    const ids = new Uint32Array(2 * clusterCount).fill(0xffffffff);
    for (let row = 0; row < table.size; row++) {
      const at = 2 * cluster[row];
      if (firsts[row] > ids[at]) continue;
      ids[at + 1] = firsts[row] < ids[at] ? seconds[row] : Math.max(seconds[row], ids[at + 1]);
      ids[at] = firsts[row];
    }
    for (let row = 0; row < table.size; row++) {
      if (this.steps[record[row]] !== UNANSWERED) continue;
      this.high[record[row]] = ids[2 * cluster[row]];
      this.low[record[row]] = ids[2 * cluster[row] + 1];
      this.steps[record[row]] = Math.round(probability[row] * STEPS);
    }
  }

  /** Writes the rest of a row's line, and gives its end. A row that names nothing stays alone, with no probability. */
  write(into: Buffer, at: number, row: number, source: string, key: string): number {
    const step = this.steps[row];
    into[at++] = COMMA;
    if (step === UNANSWERED) {
      return writeText(into, writeId(into, at, hash32(key, hash32(source)), hash32(source + key)), ',\n');
    }
    const ending = (this.endings[step] ??= `,${step / STEPS}\n`);
    return writeText(into, writeId(into, at, this.high[row], this.low[row]), ending);
  }
}
