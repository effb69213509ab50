import { Dictionary } from '../normalize/dictionary.js';
import { addAffix, blankName, type NameOrder } from '../normalize/name/person-name.js';
import { readChunk, Trait, type Word } from '../normalize/name/words.js';
import { LONGEST_NAME } from '../normalize/name/parse.js';
import type { PartyList } from './party-list.js';

const SPACE = 32;
const COMMA = 44;
const MOST_WORDS = 5;
/** Words with no other traits can be nothing but names. */
const NAME = Trait.Given | Trait.Family | Trait.Initial | Trait.AlsoName;
/** Stands for anything that is not one word. */
const IRREGULAR = Trait.Bracket;

/**
 * The cheap path for whole names. Nearly all are `Jane Q Doe`, `DOE JANE Q` or `DOE, JANE Q MS.` in plain words, and
 * those go from text to codes with one look-up a word. It gives what `NameParser` would, and leaves it all the others.
 */
export class PlainNames {
  private readonly chunks = new Dictionary();
  /** These are by the number that `chunks` gives a word; 0 is no word. */
  private readonly traits = [0];
  private readonly shown = [''];
  private readonly givenCodes = [0];
  private readonly middleCodes = [0];
  private readonly familyCodes = [0];
  private readonly affixes = new Map<number, { title: number; suffix: number }>();
  private readonly words = new Int32Array(MOST_WORDS);
  private hasComma = false;

  constructor(
    private readonly list: PartyList,
    private readonly order: NameOrder,
  ) {}

  /** Adds the person that a text names and returns the person's number, or returns -1 if the text is not plain. */
  add(row: number, text: string): number {
    const { words, traits, list, shown } = this;
    let count = this.scan(text);
    const affix = count > 2 && traits[words[count - 1]] & ~NAME ? this.affixes.get(words[count - 1]) : undefined;
    if (affix) count--;
    if (count < 2 || count > 3) return -1;
    const first = words[0];
    const second = words[1];
    const third = count === 3 ? words[2] : 0;
    if ((traits[first] | traits[second] | traits[third]) & ~NAME || traits[first] & Trait.Initial) return -1;
    if (this.hasComma ? traits[second] & Trait.AlsoName : !this.isInOrder(second, third)) return -1;

    const familyLeads = this.hasComma || this.order === 'family-first';
    const given = familyLeads ? second : first;
    const middle = familyLeads ? third : third && second;
    const family = familyLeads ? first : third || second;
    return list.addCoded(
      row,
      (this.givenCodes[given] ||= list.given.code(shown[given])),
      middle && (this.middleCodes[middle] ||= list.middle.code(shown[middle])),
      (this.familyCodes[family] ||= list.family.code(shown[family])),
      affix?.suffix ?? 0,
      affix?.title ?? 0,
    );
  }

  /** False where a name without a comma may not follow its source's order, or may have two family names. */
  private isInOrder(second: number, third: number): boolean {
    const { traits } = this;
    if (third === 0) return !(traits[second] & Trait.Initial);
    if (this.order === 'given-first') return !(traits[third] & Trait.Initial);
    return (
      !(traits[second] & Trait.Initial) && (!(traits[second] & Trait.Family) || (traits[second] & Trait.Given) !== 0)
    );
  }

  /** Fills `words` and returns how many there are, or 0 for too many, or for a comma anywhere but after the first. */
  private scan(text: string): number {
    if (text.length > LONGEST_NAME) return 0;
    this.hasComma = false;
    let count = 0;
    let start = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : SPACE;
      if (code > COMMA || (code !== SPACE && code !== COMMA)) continue;
      if (at > start) {
        if (count === MOST_WORDS) return 0;
        this.words[count++] = this.numberOf(text.slice(start, at));
      }
      if (code === COMMA && count !== 1) return 0;
      this.hasComma ||= code === COMMA;
      start = at + 1;
    }
    return count;
  }

  private numberOf(chunk: string): number {
    const number = this.chunks.code(chunk);
    if (number === this.traits.length) this.learn(number, /\s/.test(chunk) ? [] : readChunk(chunk));
    return number;
  }

  private learn(number: number, word: Word | Word[]): void {
    const [only, another] = Array.isArray(word) ? word : [word];
    const isOneWord = only !== undefined && another === undefined;
    // An initial starts a phrase only when other initials follow, which no plain name has room for.
    const traits = isOneWord ? only.traits & ~(only.traits & Trait.Initial ? Trait.PhraseStart : 0) : IRREGULAR;
    this.traits.push(traits);
    this.shown.push(isOneWord ? only.shown : '');
    this.givenCodes.push(0);
    this.middleCodes.push(0);
    this.familyCodes.push(0);
    if (traits !== Trait.Title && traits !== Trait.Generation) return;
    const name = blankName();
    addAffix(name, only);
    this.affixes.set(number, { title: this.list.title.code(name.title), suffix: this.list.suffix.code(name.suffix) });
  }
}
