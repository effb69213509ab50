import { lastingMemo } from '../memo.js';
import { isPlaceholder } from '../placeholders.js';
import { isAllAffixes, takeAffixes, takeAsides } from './affixes.js';
import { setGivenNames } from './arrange.js';
import { isNotName, isOrganization } from './classify.js';
import { splitPeople } from './couples.js';
import { readMarks } from './marks.js';
import { LONGEST_NAME, NameParser, type Party } from './parse.js';
import { addAffix, blankName, show, spaced, type PersonName } from './person-name.js';
import { readFamily, readGiven } from './person.js';
import { readWords } from './read-words.js';
import { has, splitAt, Trait, traitsOf, type Word } from './words.js';

export interface NameParts {
  first: string;
  middle: string;
  last: string;
  suffix: string;
}

type Part = keyof NameParts;

const NO_NAME = /^(nmn|nmi|fnu|lnu|no middle name)$/i;
const knownBlanks = lastingMemo((text) => isPlaceholder(text) || NO_NAME.test(text));
/** Placeholders elsewhere, but names here. */
const REAL_NAMES: Partial<Record<Part, RegExp>> = {
  first: /^(Nan|NAN|Na)$/,
  last: /^(Null|NULL|Na|NA|Blank|BLANK|blank)$/,
};
const PLAIN =
  Trait.Given | Trait.Family | Trait.Initial | Trait.Particle | Trait.AlsoName | Trait.PhraseStart | Trait.Everyday;
const NUMBERED = new Map(Object.entries({ 1: 'I', 2: 'II', 3: 'III', 4: 'IV', 11: 'II', 111: 'III' }));

/** Parses names that come in columns. People type anything into any of them: `JOHN A`, `SMITH JR`, `Dr. Jane`. */
export class PartsParser {
  private readonly whole = new NameParser('given-first');

  /** A part as it is shown, if it is blank or one word that can be nothing but that part: the cheap path. */
  plain(part: Part, text: string): string | undefined {
    const words = this.read(part, text);
    if (words.length !== 1) return words.length === 0 ? '' : undefined;
    if (part === 'suffix') return this.addSuffix(blankName(), words).suffix || undefined;
    return words[0].traits & ~PLAIN ? undefined : words[0].shown;
  }

  parse(parts: NameParts, isPerson = false): Party[] {
    const [first, middle, last, suffix] = (['first', 'middle', 'last', 'suffix'] as const).map((part) =>
      readMarks(this.read(part, parts[part])),
    );
    const all = [...first, ...middle, ...last];
    const isOneColumn = all.length > 1 && (all.length === first.length || all.length === last.length);
    const isFirm =
      traitsOf(all) & Trait.Legal || ((isOneColumn || last.length > 1) && traitsOf(all) & Trait.Organization);
    if (!isPerson && isFirm && isOrganization(all, 'given-first')) {
      return [{ entity_type: 'organization', name: [parts.first, parts.middle, parts.last].reduce(spaced) }];
    }
    if (traitsOf(all) & Trait.NotName && isNotName(all)) return [];
    if (all.length === last.length && traitsOf(last) & Trait.Comma)
      return this.whole.parse(spaced(parts.last, parts.suffix), true);
    return splitPeople(first).map((given, at) =>
      this.readPerson(given, at === 0 ? middle : [], last, at === 0 ? suffix : []),
    );
  }

  private read(part: Part, text: string): Word[] {
    if (text.length > LONGEST_NAME) return [];
    const isBlank = knownBlanks().of(text) && !REAL_NAMES[part]?.test(text);
    return isBlank ? [] : readWords(text);
  }

  private readPerson(first: Word[], middle: Word[], last: Word[], suffix: Word[]): PersonName {
    const name = this.addSuffix(blankName(), suffix);
    const own = (words: Word[]) =>
      splitAt(takeAsides(name, words), Trait.Comma).flatMap((part, at) => {
        if (at === 0 || !isAllAffixes(part)) return part;
        part.forEach((word) => addAffix(name, word));
        return [];
      });
    const given = readGiven(name, own(first));
    setGivenNames(name, given, 0, given.length);
    const middleName = show(takeAffixes(name, own(middle), 1));
    // `JOHN A` and then `ALAN` or `A` again in its own column.
    name.middle_name = middleName.startsWith(name.middle_name) ? middleName : spaced(name.middle_name, middleName);
    const family = own(last);
    const isTitleLike = family.length === 1 && has(family[0], Trait.Title | Trait.Deed);
    name.family_name = show(isTitleLike ? family : readFamily(name, family));
    return name;
  }

  private addSuffix(name: PersonName, words: Word[]): PersonName {
    for (const word of words) {
      const numbered = NUMBERED.get(word.key);
      if (numbered) name.suffix ||= numbered;
      else if (has(word, Trait.Initial) && !/^[iv]$/.test(word.key)) name.notes = spaced(name.notes, word.text);
      else if (!has(word, Trait.Comma)) addAffix(name, word);
    }
    return name;
  }
}
