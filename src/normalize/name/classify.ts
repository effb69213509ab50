import { isAllAffixes, titleLength } from './affixes.js';
import { isEnglish, isKnownName } from './dictionaries.js';
import type { NameOrder } from './person-name.js';
import { has, splitAt, Trait, traitsOf, type Word } from './words.js';

const FILLER = Trait.Function | Trait.Title | Trait.TitleLead | Trait.Deed | Trait.Number | Trait.And | Trait.Comma;
const LABEL = Trait.NotName | FILLER | Trait.Generation | Trait.Aside;
const BESIDE_NAME = Trait.Generation | Trait.Credential | Trait.Deed | Trait.Title;
const SUSPECT = Trait.MaybeOrganization | Trait.Function | Trait.Everyday;
const MOST_WORDS_IN_A_NAME = 6;
/** A misspelt name often lands on a shorter word. */
const LONG_WORD = 9;
const STREET_TYPE = /^(st|street|ave|avenue|rd|road|dr|drive|blvd|ln|lane|ct|way|hwy)$/;

/** True for a label, a stand-in, a bare title or a street address. */
export function isNotName(words: readonly Word[]): boolean {
  if (words.length > 2 && has(words[0], Trait.Number) && STREET_TYPE.test(words[words.length - 1].key)) return true;
  const traits = traitsOf(words);
  if (!(traits & (Trait.NotName | Trait.Title)))
    return words.every((word) => has(word, LABEL) && !has(word, Trait.AlsoName));
  // `PAGE, J` and `Judge Bishop` are somebody, but `Speaker A` and `Home Page` are not.
  const own = words.filter((word) => !has(word, Trait.Title | Trait.Comma) || has(word, Trait.AlsoName));
  const bearsName =
    has(own.at(-1), Trait.AlsoName) ||
    (has(own[0], Trait.NotName) && isKnownName(own[0].key) && own.length < words.length && !has(own[1], LABEL));
  return (
    !bearsName &&
    words.every((word, at) => has(word, LABEL) || (at === 1 && words.length === 2 && has(word, Trait.Initial)))
  );
}

/** The words that could be a name's own, between commas: no title, aside, or role such as `, City Manager`. */
function coreOf(words: readonly Word[], order: NameOrder | undefined): Word[][] {
  const spoken = words.filter((word) => !has(word, Trait.Aside));
  const isOwn = (word: Word, at: number, part: Word[]) =>
    word.key === 'the' && at > 0
      ? !has(part[at + 1], Trait.Title | Trait.Generation)
      : !has(word, BESIDE_NAME) || has(word, Trait.AlsoName);
  return splitAt(spoken.slice(titleLength(spoken, order === 'family-first')), Trait.Comma)
    .filter((part, at) => at === 0 || !isAllAffixes(part))
    .map((part) => part.filter(isOwn));
}

/** `order` is known where the name comes from a list of people, which takes more to overrule. */
export function isOrganization(words: readonly Word[], order: NameOrder | undefined): boolean {
  const parts = coreOf(words, order);
  const core = ([] as Word[]).concat(...parts);
  const traits = traitsOf(core);
  if (traits & Trait.Legal) return true;
  if (core.length === 0) return (traitsOf(words) & Trait.Organization) !== 0;
  if (core.length > 1 && hasPersonalShape(parts, core, order)) return false;
  if (traits & Trait.Organization || core.some((word) => /..['’]s$/i.test(word.text))) return true;
  if (has(words[0], Trait.Title) && !has(words[0], Trait.AlsoName) && !(traits & (Trait.Everyday | Trait.Number)))
    return false;
  if (core.length === 1) return words.every((word) => !has(word, BESIDE_NAME)) && isCoined(core[0], order);
  if (traits & (Trait.MaybeOrganization | Trait.Function)) return true;
  if (traits & Trait.Number)
    return !has(core.at(-1), Trait.Number) || !(traits & Trait.Given || (order && core.length > 2));
  const isPhrase = core.length > 2 && core.every((word) => isEnglish(word.key) || has(word, Trait.And));
  if (isPhrase && !(traits & (Trait.Given | Trait.Initial | Trait.Family))) return true;
  const everyday = core.filter((word) => has(word, Trait.Everyday));
  if (everyday.length > 1 || everyday.some(({ key }) => key.length >= LONG_WORD)) return true;
  if (everyday.length > 0 && !(traits & (Trait.Given | Trait.Family)) && (!order || core.length > 2)) return true;
  const spelled = core.filter((word) => !has(word, Trait.Initial | Trait.Particle));
  return traits & Trait.And
    ? false
    : spelled.length > MOST_WORDS_IN_A_NAME || (spelled.length === 0 && core.length > 3);
}

/** A lone word is a brand or an acronym if nobody bears it. */
function isCoined(word: Word, order: NameOrder | undefined): boolean {
  if (!/^[a-z0-9]{3,}$/.test(word.key) || isKnownName(word.key)) return false;
  return !order || has(word, SUSPECT) || /^[^aeiouy]+$|\d/.test(word.key);
}

/**
 * True where a word that suggests an organization stands as the family name of a plain personal name:
 * `CHURCH, HOLLIS`, `Mary A Bank`, `Anh To`.
 */
function hasPersonalShape(parts: Word[][], core: Word[], order: NameOrder | undefined): boolean {
  const words = core.filter((word) => !has(word, Trait.And));
  const suspects = words.filter((word) => has(word, SUSPECT | Trait.Organization | Trait.Number));
  if (suspects.length !== 1 || words.length > 5 || /^(the|of|for|\d.*)$/.test(suspects[0].key)) return false;
  const [suspect] = suspects;
  const others = words.filter((word) => word !== suspect);
  const isTrade = has(suspect, Trait.Organization);
  if (has(suspect, Trait.Given) && suspect !== words.at(-1)) return true;
  if (parts.length === 2 && parts[0].length <= 3 && core.length === words.length) {
    return (
      !isTrade ||
      has(suspect, Trait.Given) ||
      suspect === parts[1][0] ||
      (parts[0].length === 1 && suspect === words[0])
    );
  }
  const familyLeads = order === 'family-first' || (words.length > 2 && has(words.at(-1), Trait.Initial));
  if (suspect !== words.at(familyLeads ? 0 : -1)) {
    return familyLeads && has(suspect, Trait.Given) && (has(words[0], Trait.Family) || !isEnglish(words[0].key));
  }
  const hasGiven =
    has(others[0], Trait.Given) && others.every((word) => has(word, Trait.Given | Trait.Initial | Trait.Particle));
  if (!isKnownName(suspect.key))
    return (
      hasGiven && !isTrade && (suspect.key.length < LONG_WORD || (order !== undefined && has(suspect, Trait.Everyday)))
    );
  // `CENTER JAMES` on a roll of owners is somebody, but `James Center` is a building.
  if (isTrade) return hasGiven && (familyLeads || (has(suspect, Trait.Family) && !has(others[0], Trait.Family)));
  if (familyLeads || has(suspect, Trait.Function)) return true;
  if (hasGiven) return suspect.key !== 'co';
  const [first] = others;
  const isRareGiven =
    others.length === 1 && !has(first, Trait.Family) && isKnownName(first.key) && !isEnglish(first.key);
  return order !== undefined && has(suspect, Trait.Family) && isRareGiven;
}
