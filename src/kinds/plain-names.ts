import type { Dictionary } from '../normalize/dictionary.js';
import { LONGEST_NAME } from '../normalize/name/parse.js';
import { addAffix, blankName, type NameOrder } from '../normalize/name/person-name.js';
import { knownChunks } from '../normalize/name/read-words.js';
import { Trait, type Word } from '../normalize/name/words.js';
import type { PartyList } from './party-list.js';

const SPACE = 32;
const COMMA = 44;
const MOST_WORDS = 4;
/** Words with no other traits can be nothing but names. */
const NAME = Trait.Given | Trait.Family | Trait.Initial | Trait.AlsoName;
/** Stands for anything that is not one word. */
const IRREGULAR = Trait.Bracket;
/** Marks a word's traits as looked up. */
const SEEN = 1 << 30;

/** What is kept for each word, side by side so that one read from memory fetches it all. */
const [TRAITS, GIVEN, MIDDLE, FAMILY, WIDTH] = [0, 1, 2, 3, 4];

/**
 * The cheap path for whole names. Nearly all are `Jane Q Doe`, `DOE JANE Q` or `DOE, JANE Q MS.` in plain words, and
 * those go from text to codes with one look-up a word. It gives what `NameParser` would, and leaves it all the others.
 */
export class PlainNames {
  private readonly chunks = knownChunks();
  private cells = new Int32Array(WIDTH * (this.chunks.answers.length + 1024));
  private readonly affixes = new Map<number, { title: number; suffix: number }>();
  private readonly words = new Int32Array(MOST_WORDS);
  private hasComma = false;

  constructor(
    private readonly list: PartyList,
    private readonly order: NameOrder,
  ) {}

  /** Adds the person that a text names and returns the person's number, or returns -1 if the text is not plain. */
  add(row: number, text: string): number {
    const { words, list } = this;
    let count = this.scan(text);
    const affix = count > 2 && this.traits(words[count - 1]) & ~NAME ? this.affixes.get(words[count - 1]) : undefined;
    if (affix) count--;
    if (count < 2 || count > 3) return -1;
    const first = words[0];
    const second = words[1];
    const third = count === 3 ? words[2] : 0;
    if (!this.arePlain(this.traits(first), this.traits(second), third === 0 ? undefined : this.traits(third)))
      return -1;

    const familyLeads = this.hasComma || this.order === 'family-first';
    const middle = familyLeads ? third : third && second;
    return list.addCoded(
      row,
      this.code(familyLeads ? second : first, GIVEN, list.given),
      middle && this.code(middle, MIDDLE, list.middle),
      this.code(familyLeads ? first : third || second, FAMILY, list.family),
      affix?.suffix ?? 0,
      affix?.title ?? 0,
    );
  }

  /** Without a comma, false also where the name may not follow its source's order, or may have two family names. */
  private arePlain(first: number, second: number, third: number | undefined): boolean {
    if ((first | second | (third ?? 0)) & ~NAME || first & Trait.Initial) return false;
    if (this.hasComma) return !(second & Trait.AlsoName);
    if (third === undefined) return !(second & Trait.Initial);
    if (this.order === 'given-first') return !(third & Trait.Initial);
    return !(second & Trait.Initial) && (second & (Trait.Family | Trait.Given)) !== Trait.Family;
  }

  /** Fills `words` and returns how many there are, or 0 for too many, or for a comma anywhere but after the first. */
  private scan(text: string): number {
    if (text.length > LONGEST_NAME) return 0;
    this.hasComma = false;
    let count = 0;
    let start = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : SPACE;
      if (code > COMMA) continue;
      if (code < SPACE) return 0;
      if (code !== SPACE && code !== COMMA) continue;
      if (at > start) {
        if (count === MOST_WORDS) return 0;
        this.words[count++] = this.chunks.numberOf(text, start, at);
      }
      if (code === COMMA && count !== 1) return 0;
      this.hasComma ||= code === COMMA;
      start = at + 1;
    }
    return count;
  }

  private code(word: number, part: number, dictionary: Dictionary): number {
    return (this.cells[word * WIDTH + part] ||= dictionary.code((this.chunks.answers[word] as Word).shown));
  }

  private traits(word: number): number {
    if (word * WIDTH >= this.cells.length) {
      const grown = new Int32Array(2 * word * WIDTH);
      grown.set(this.cells);
      this.cells = grown;
    }
    return (this.cells[word * WIDTH + TRAITS] ||= this.learn(word) | SEEN) & ~SEEN;
  }

  private learn(number: number): number {
    const word = this.chunks.answers[number];
    if (Array.isArray(word)) return IRREGULAR;
    if (word.traits === Trait.Title || word.traits === Trait.Generation) {
      const name = blankName();
      addAffix(name, word);
      this.affixes.set(number, { title: this.list.title.code(name.title), suffix: this.list.suffix.code(name.suffix) });
    }
    // An initial starts a phrase only when other initials follow, which no plain name has room for.
    return word.traits & Trait.Initial ? word.traits & ~Trait.PhraseStart : word.traits;
  }
}
