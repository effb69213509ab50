import { editDistance } from '../../normalize/edit-distance.js';
import { nicknamesOf } from '../../normalize/name/nicknames.js';
import { organizationKey } from '../../normalize/organization-name.js';
import type { NamedKind } from '../../pipeline/publish/names/words.js';

export interface Entry {
  word: string;
  /** How many entities have it in a name. */
  entities: number;
}

const LISTED_PREFIX = 3;
const FIRST_CAPACITY = 1 << 10;
const NONE = -1;
const NUMBER = /\d/;

const commonestFirst = (a: Entry, b: Entry): number => b.entities - a.entities || (a.word < b.word ? -1 : 1);

/** The hash of a word without its letter at `skipped`. */
function deletionHash(word: string, skipped: number): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++)
    if (at !== skipped) hash = Math.imul(hash ^ word.charCodeAt(at), 0x9e3779b1) ^ (hash >>> 15);
  return hash;
}

/** The distinct words of one kind's names. It proposes what a typed word may stand for. */
export class Vocabulary {
  private readonly entries: Entry[] = [];
  private readonly byWord = new Map<string, Entry>();
  private readonly byPrefix = new Map<string, { entries: Entry[]; sorted: boolean }>();
  /** Except for people: the words that mean the same, such as `st` and `saint`, by what they mean. */
  private readonly bySense = new Map<string, Entry[]>();
  // A chained hash table of each word, whole and less any one letter: two words one edit apart share such a key.
  private heads = new Int32Array(FIRST_CAPACITY).fill(NONE);
  /** Three numbers a key: its hash, its entry, and the next key of its chain. */
  private links = new Int32Array(3 * FIRST_CAPACITY);
  private linkCount = 0;

  constructor(private readonly kind?: NamedKind) {}

  get size(): number {
    return this.entries.length;
  }

  count(word: string): number {
    return this.byWord.get(word)?.entities ?? 0;
  }

  set(word: string, entities: number): void {
    const known = this.byWord.get(word);
    const entry = known ?? { word, entities };
    entry.entities = entities;
    for (let length = Math.min(word.length, LISTED_PREFIX); length > 0; length--) {
      const prefix = word.slice(0, length);
      let list = this.byPrefix.get(prefix);
      if (!list) this.byPrefix.set(prefix, (list = { entries: [], sorted: false }));
      if (!known) list.entries.push(entry);
      list.sorted = false;
    }
    if (known) return;
    this.byWord.set(word, entry);
    const number = this.entries.push(entry) - 1;
    if (this.kind && this.kind !== 'person') {
      const sense = organizationKey(word);
      this.bySense.set(sense, [...(this.bySense.get(sense) ?? []), entry]);
    }
    if (NUMBER.test(word)) return;
    for (let skipped = NONE; skipped < word.length; skipped++) this.link(deletionHash(word, skipped), number);
  }

  /** A word's nicknames, or else its abbreviations and plurals, commonest first. */
  synonyms(word: string): Entry[] {
    const entries =
      this.kind === 'person'
        ? nicknamesOf(word).flatMap((other) => this.byWord.get(other) ?? [])
        : (this.bySense.get(organizationKey(word)) ?? []);
    return entries.filter((entry) => entry.entities > 0).sort(commonestFirst);
  }

  /** The commonest longer words that begin with `prefix`. */
  completions(prefix: string, most: number): Entry[] {
    const list = this.byPrefix.get(prefix.slice(0, LISTED_PREFIX));
    if (!list) return [];
    if (!list.sorted) list.entries.sort(commonestFirst);
    list.sorted = true;
    const found: Entry[] = [];
    for (const entry of list.entries) {
      if (found.length === most || entry.entities === 0) break;
      if (entry.word.length > prefix.length && entry.word.startsWith(prefix)) found.push(entry);
    }
    return found;
  }

  /** The words one edit away, commonest first; or those two away, except for most that are two letters longer. */
  near(word: string, edits: 1 | 2): Entry[] {
    const starts = [word];
    if (edits === 2) for (let at = 0; at < word.length; at++) starts.push(word.slice(0, at) + word.slice(at + 1));
    const found = new Set<Entry>();
    const { heads, links } = this;
    for (const start of starts) {
      for (let skipped = NONE; skipped < start.length; skipped++) {
        const hash = deletionHash(start, skipped);
        for (let at = heads[this.slotOf(hash)]; at !== NONE; at = links[at + 2]) {
          if (links[at] === hash) found.add(this.entries[links[at + 1]]);
        }
      }
    }
    return [...found]
      .filter((entry) => entry.entities > 0 && editDistance(word, entry.word, edits) === edits)
      .sort(commonestFirst);
  }

  private slotOf(hash: number): number {
    return (hash ^ (hash >>> 16)) & (this.heads.length - 1);
  }

  private link(hash: number, entry: number): void {
    if (this.linkCount === this.heads.length) this.grow();
    const at = 3 * this.linkCount++;
    const slot = this.slotOf(hash);
    this.links[at] = hash;
    this.links[at + 1] = entry;
    this.links[at + 2] = this.heads[slot];
    this.heads[slot] = at;
  }

  private grow(): void {
    const { links } = this;
    this.heads = new Int32Array(2 * this.heads.length).fill(NONE);
    this.links = new Int32Array(2 * links.length);
    this.linkCount = 0;
    for (let at = 0; at < links.length; at += 3) this.link(links[at], links[at + 1]);
  }
}
