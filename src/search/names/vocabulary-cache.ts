import { setImmediate as breathe } from 'node:timers/promises';
import type { Pool } from '../../db/pool.js';
import type { NamedKind } from '../../pipeline/publish/names/words.js';
import { LATEST_VERSION } from '../latest-version.js';
import { Vocabulary } from './vocabulary.js';

/** So many words are read and added in a few milliseconds. */
const SLICE = 2000;

const CHANGED_WORDS = `
  select ${LATEST_VERSION} as version,
    array_to_json(array(
      select json_build_array(word, entities, initials, starts) from name_word where kind = $1 and version > $2 limit $3)) as words`;

/** Keeps a vocabulary up with what is published. Each search reports the version that it saw, so nothing polls. */
export class VocabularyCache {
  readonly vocabulary: Vocabulary;
  private version = 0;
  private refresh?: { brief: Promise<boolean>; whole: Promise<boolean> };

  constructor(
    private readonly pool: Pool,
    private readonly kind: NamedKind,
  ) {
    this.vocabulary = new Vocabulary(kind);
  }

  isBehind(version: number): boolean {
    return this.version < version;
  }

  /**
   * Reads the words that changed. Unless told to be `patient`, it waits only for a small change, and a large one
   * arrives in the background: until then new words are found as they are spelt, but not from a typo.
   */
  async catchUp(version: number, patient: boolean): Promise<void> {
    const waits = patient || this.version === 0 || this.vocabulary.size === 0;
    // A refresh that is under way may have begun before that version was published; the next cannot have.
    for (let turn = 0; turn < 2 && this.isBehind(version); turn++) {
      const { brief, whole } = (this.refresh ??= this.startRefresh());
      if (waits || (await brief)) await whole;
    }
  }

  private startRefresh() {
    const brief = this.load(SLICE);
    const whole = brief.then((loaded) => loaded || this.load(Infinity)).finally(() => (this.refresh = undefined));
    // A failure in the background is met again by the next search, which tries anew.
    whole.catch(() => undefined);
    return { brief, whole };
  }

  /** Loads nothing if more than `most` words changed. */
  private async load(most: number): Promise<boolean> {
    const { rows } = await this.pool.query<{ version: number; words: [string, number, number, number][] }>(
      CHANGED_WORDS,
      [this.kind, this.version, most === Infinity ? null : most + 1],
    );
    const { version, words } = rows[0];
    if (words.length > most) return false;
    for (const [at, word] of words.entries()) {
      this.vocabulary.set(...word);
      if (at % SLICE === SLICE - 1) await breathe();
    }
    this.version = version;
    return true;
  }
}
