import { editDistance } from '../../normalize/edit-distance.js';
import { nicknamesOf } from '../../normalize/name/nicknames.js';
import { organizationKey } from '../../normalize/organization-name.js';
import type { NamedKind } from '../../pipeline/publish/names/words.js';
import { DeletionIndex } from './deletion-index.js';

export interface Entry {
  word: string;
  /** How many entities have it in a name. */
  entities: number;
  /** What the name index notes of the word's pair keys. */
  initials: number;
  starts: number;
}

const ALL_BITS = -1;

const LISTED_PREFIX = 3;
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';
const MAX_THOROUGH_LENGTH = 16;
const NUMBER = /\d/;

const commonestFirst = (a: Entry, b: Entry): number => b.entities - a.entities || (a.word < b.word ? -1 : 1);

/** The word less any one letter and, if `thorough`, with any other one edit. */
function editsOf(word: string, thorough: boolean): string[] {
  const found: string[] = [];
  const letters = thorough && word.length <= MAX_THOROUGH_LENGTH ? ALPHABET : '';
  for (let at = 0; at <= word.length; at++) {
    const [head, tail, rest] = [word.slice(0, at), word.slice(at), word.slice(at + 1)];
    found.push(head + rest, head + rest.slice(0, 1) + tail.slice(0, 1) + rest.slice(1));
    for (const letter of letters) found.push(head + letter + tail, head + letter + rest);
  }
  return found;
}

/** The distinct words of one kind's names. It proposes what a typed word may stand for. */
export class Vocabulary {
  private readonly entries: Entry[] = [];
  private readonly byWord = new Map<string, Entry>();
  private readonly byPrefix = new Map<string, { entries: Entry[]; sorted: boolean }>();
  /** Except for people: the words that mean the same, such as `st` and `saint`, by what they mean. */
  private readonly bySense = new Map<string, Entry[]>();
  private readonly deletions = new DeletionIndex();

  constructor(private readonly kind?: NamedKind) {}

  get size(): number {
    return this.entries.length;
  }

  count(word: string): number {
    return this.byWord.get(word)?.entities ?? 0;
  }

  /** A word that is not known may have been published a moment ago, so nothing is ruled out for it. */
  entryOf(word: string): Entry {
    return this.byWord.get(word) ?? { word, entities: 0, initials: ALL_BITS, starts: ALL_BITS };
  }

  set(word: string, entities: number, initials = ALL_BITS, starts = ALL_BITS): void {
    const known = this.byWord.get(word);
    const entry = known ?? { word, entities, initials, starts };
    if (known) Object.assign(known, { entities, initials, starts });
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
    if (!NUMBER.test(word)) this.deletions.add(word, number);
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

  /** The words one or two edits away, commonest first. From a word that is known, some two away are not looked for. */
  near(word: string, edits: 1 | 2): Entry[] {
    const numbers = new Set<number>();
    for (const start of edits === 1 ? [word] : editsOf(word, this.count(word) === 0))
      this.deletions.collect(start, numbers);
    return Array.from(numbers, (number) => this.entries[number])
      .filter((entry) => entry.entities > 0 && editDistance(word, entry.word, edits) === edits)
      .sort(commonestFirst);
  }
}
