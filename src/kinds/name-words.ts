import { Dictionary, hashRange } from '../normalize/dictionary.js';
import { LONGEST_NAME } from '../normalize/name/parse.js';

const SPACE = 32;
const COMMA = 44;
export const MOST_WORDS = 4;
/** Names whose words are looked up together, so that the waits for memory overlap. */
const BLOCK = 256;

/** Whole names as the numbers that their words have in `chunks`. */
export class NameWords {
  readonly chunks = new Dictionary();
  /** `MOST_WORDS` places for each name. */
  readonly words: Uint32Array;
  /** 0 for a name with too many words, or with a comma anywhere but after the first. */
  readonly counts: Uint8Array;
  readonly hasComma: Uint8Array;
  private readonly hashes: Int32Array;
  /** Where each word of a block starts and ends. */
  private readonly bounds: Uint16Array;

  constructor(private readonly names: readonly string[]) {
    this.words = new Uint32Array(MOST_WORDS * names.length);
    this.counts = new Uint8Array(names.length);
    this.hasComma = new Uint8Array(names.length);
    this.hashes = new Int32Array(2 * MOST_WORDS * Math.min(BLOCK, names.length));
    this.bounds = new Uint16Array(this.hashes.length);
    for (let from = 0; from < names.length; from += BLOCK) this.readBlock(from, Math.min(from + BLOCK, names.length));
  }

  private readBlock(from: number, to: number): void {
    const { names, hashes, bounds } = this;
    hashes.fill(0);
    for (let name = from; name < to; name++) this.counts[name] = this.scan(name, MOST_WORDS * (name - from));
    const wordAt = (at: number) => names[from + Math.floor(at / MOST_WORDS)].slice(bounds[2 * at], bounds[2 * at + 1]);
    this.chunks.codeHashed(hashes, wordAt, this.words.subarray(MOST_WORDS * from, MOST_WORDS * to));
  }

  private scan(name: number, firstPlace: number): number {
    const text = this.names[name];
    if (text.length > LONGEST_NAME) return 0;
    let count = 0;
    let start = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : SPACE;
      if (code > COMMA) continue;
      if (code < SPACE) return 0;
      if (code !== SPACE && code !== COMMA) continue;
      if (at > start) {
        if (count === MOST_WORDS) return 0;
        const place = 2 * (firstPlace + count++);
        hashRange(text, start, at, this.hashes, place);
        this.bounds[place] = start;
        this.bounds[place + 1] = at;
      }
      if (code === COMMA && count !== 1) return 0;
      if (code === COMMA) this.hasComma[name] = 1;
      start = at + 1;
    }
    return count;
  }
}
