import type { Dictionary } from '../normalize/dictionary.js';
import { addAffix, blankName, type NameOrder, type PersonName } from '../normalize/name/person-name.js';
import { knownChunks } from '../normalize/name/read-words.js';
import { Trait, type Word } from '../normalize/name/words.js';
import { MOST_WORDS, NameWords } from './name-words.js';
import type { PartyList } from './party-list.js';

/** Words with no other traits can be nothing but names. */
const NAME = Trait.Given | Trait.Family | Trait.Initial | Trait.AlsoName;
/** Stands for anything that is not one word. */
const IRREGULAR = Trait.Bracket;

/** What is kept for each word, side by side so that one read from memory fetches it all. */
const [TRAITS, GIVEN, MIDDLE, FAMILY, WIDTH] = [0, 1, 2, 3, 4];

/**
 * The cheap path for whole names. Nearly all are `Jane Q Doe`, `DOE JANE Q` or `DOE, JANE Q MS.` in plain words, and
 * those go from text to codes with one look-up a word. It gives what `NameParser` would, and leaves it all the others.
 */
export class PlainNames {
  private readonly names: NameWords;
  private readonly words: (Word | Word[])[];
  private readonly cells: Int32Array;
  private readonly affixes = new Map<number, PersonName>();

  constructor(
    texts: readonly string[],
    private readonly list: PartyList,
    private readonly order: NameOrder,
  ) {
    this.names = new NameWords(texts);
    this.words = knownChunks().ofAll(this.names.chunks.values);
    this.cells = new Int32Array(WIDTH * this.words.length);
    for (let word = 1; word < this.words.length; word++) this.cells[word * WIDTH + TRAITS] = this.learn(word);
  }

  /** Adds the person that one of the texts names and returns the person's number, or -1 if the text is not plain. */
  add(row: number, text: number): number {
    const { names, list } = this;
    const { words } = names;
    const start = text * MOST_WORDS;
    let count = names.counts[text];
    const last = count > 2 ? words[start + count - 1] : 0;
    const affix = this.traits(last) & ~NAME ? this.affixes.get(last) : undefined;
    if (affix) count--;
    if (count < 2 || count > 3) return -1;
    const first = words[start];
    const second = words[start + 1];
    const third = count === 3 ? words[start + 2] : 0;
    const hasComma = names.hasComma[text] === 1;
    if (!this.arePlain(hasComma, this.traits(first), this.traits(second), third === 0 ? undefined : this.traits(third)))
      return -1;

    const familyLeads = hasComma || this.order === 'family-first';
    const middle = familyLeads ? third : third && second;
    return list.addCoded(
      row,
      this.code(familyLeads ? second : first, GIVEN, list.given),
      middle && this.code(middle, MIDDLE, list.middle),
      this.code(familyLeads ? first : third || second, FAMILY, list.family),
      affix ? list.suffix.code(affix.suffix) : 0,
      affix ? list.title.code(affix.title) : 0,
    );
  }

  /** Without a comma, false also where the name may not follow its source's order, or may have two family names. */
  private arePlain(hasComma: boolean, first: number, second: number, third: number | undefined): boolean {
    if ((first | second | (third ?? 0)) & ~NAME || first & Trait.Initial) return false;
    if (hasComma) return !(second & Trait.AlsoName);
    if (third === undefined) return !(second & Trait.Initial);
    if (this.order === 'given-first') return !(third & Trait.Initial);
    return !(second & Trait.Initial) && (second & (Trait.Family | Trait.Given)) !== Trait.Family;
  }

  private code(word: number, part: number, dictionary: Dictionary): number {
    return (this.cells[word * WIDTH + part] ||= dictionary.code((this.words[word] as Word).shown));
  }

  private traits(word: number): number {
    return this.cells[word * WIDTH + TRAITS];
  }

  private learn(number: number): number {
    const word = this.words[number];
    if (Array.isArray(word)) return IRREGULAR;
    if (word.traits === Trait.Title || word.traits === Trait.Generation) {
      const name = blankName();
      addAffix(name, word);
      this.affixes.set(number, name);
    }
    // An initial starts a phrase only when other initials follow, which no plain name has room for.
    return word.traits & Trait.Initial ? word.traits & ~Trait.PhraseStart : word.traits;
  }
}
