import { isAllAffixes, titleLength } from './affixes.js';
import type { NameOrder } from './person-name.js';
import { splitAt } from './person.js';
import { has, Trait, traitsOf, type Word } from './words.js';

const FILLER = Trait.Function | Trait.Title | Trait.TitleLead | Trait.Deed | Trait.Number | Trait.And | Trait.Comma;
const BESIDE_NAME = Trait.Generation | Trait.Credential | Trait.Deed | Trait.Title;
const MOST_WORDS_IN_A_NAME = 6;
const STREET_TYPE = /^(st|street|ave|avenue|rd|road|dr|drive|blvd|ln|lane|ct|way|hwy)$/;

/** True for a label, a stand-in, a bare title or a street address. */
export function isNotName(words: readonly Word[]): boolean {
  if (words.length > 2 && has(words[0], Trait.Number) && STREET_TYPE.test(words[words.length - 1].key)) return true;
  const traits = traitsOf(words);
  const isLabel = (word: Word) => has(word, Trait.NotName | FILLER | Trait.Generation | Trait.Aside);
  if (traits & Trait.NotName) {
    // Speaker A, Resident 2.
    return words.every((word, at) => isLabel(word) || (at > 0 && has(word, Trait.Initial))) && !isPlainName(words);
  }
  return (
    words.every((word) => isLabel(word) && !has(word, Trait.AlsoName)) &&
    !(traits & Trait.Organization && !(traits & Trait.Title))
  );
}

/** Page and Call are labels, but `PAGE, J` is somebody. */
const isPlainName = (words: readonly Word[]): boolean =>
  words.length <= 3 && has(words[0], Trait.Family | Trait.Given) && !has(words[1], Trait.NotName | Trait.Function);

/** The words that could be a name's own: no title, aside, or trailing role such as `, City Manager`. */
function coreOf(words: readonly Word[], order: NameOrder | undefined): Word[][] {
  const spoken = words.filter((word) => !has(word, Trait.Aside));
  return splitAt(spoken.slice(titleLength(spoken, order === 'family-first')), Trait.Comma)
    .filter((part, at) => at === 0 || !isAllAffixes(part))
    .map((part) =>
      part.filter(
        (word, at) =>
          !(has(word, BESIDE_NAME) && !has(word, Trait.AlsoName)) &&
          !(word.key === 'the' && at > 0 && has(part[at + 1], Trait.Title | Trait.Generation)),
      ),
    );
}

export function isOrganization(words: readonly Word[], order: NameOrder | undefined): boolean {
  const parts = coreOf(words, order);
  const core = parts.flat();
  const traits = traitsOf(core);
  if (traits & Trait.Legal) return true;
  if (core.length === 0) return (traitsOf(words) & Trait.Organization) !== 0;
  if (hasPersonalShape(parts, order)) return false;
  if (traits & Trait.Organization) return true;
  if (traits & Trait.Function && core.length > 1) return true;
  if (traits & Trait.Number) return !has(core.at(-1), Trait.Number) || !(traits & Trait.Given);
  if (traits & Trait.MaybeOrganization) return core.length > 1 ? !isTitled(words) : isCoined(core[0]);
  if (core.some((word) => /..['’]s$/i.test(word.text))) return true;
  if (core.length === 1) return words.length === 1 && isAcronym(core[0]);
  return (
    !(traits & Trait.And) &&
    core.filter((word) => !has(word, Trait.Initial | Trait.Particle)).length > MOST_WORDS_IN_A_NAME
  );
}

const isTitled = (words: readonly Word[]): boolean => has(words[0], Trait.Title) && !has(words[0], Trait.AlsoName);
const isCoined = (word: Word): boolean => word.key.length > 6;
const isAcronym = ({ key }: Word): boolean => /^[b-df-hj-np-tv-xz]{3,}$|[a-z]\d/.test(key);

/**
 * True where a word that suggests an organization stands as the family name of a plain personal name:
 * `CHURCH, HOLLIS`, `Mary A Bank`, `Anh To`.
 */
function hasPersonalShape(parts: Word[][], order: NameOrder | undefined): boolean {
  const words = parts.flat().filter((word) => !has(word, Trait.And));
  const hasComma = parts.length === 2 && parts[0].length <= 2;
  const startsWithFamily =
    hasComma || order === 'family-first' || (words.length > 2 && has(words.at(-1), Trait.Initial));
  const family = startsWithFamily ? words[0] : words[words.length - 1];
  const given = words.filter((word) => word !== family);
  const traits = traitsOf(given);
  if (given.length === 0 || given.length > 4 || traits & (Trait.Organization | Trait.Number)) return false;
  if (has(family, Trait.Number) || family.key === 'the' || family.key === 'of') return false;
  const isGiven = (word: Word) => has(word, Trait.Given | Trait.Initial);
  // A trade word is a family name only in a list of people: `CENTER, JAMES`, but not `James Center`.
  if (has(family, Trait.Organization)) return startsWithFamily && given.every(isGiven) && has(given[0], Trait.Given);
  if (given.some((word) => has(word, Trait.MaybeOrganization | Trait.Function) && !isGiven(word))) {
    return hasComma && given.length === 1;
  }
  if (startsWithFamily || !has(family, Trait.MaybeOrganization))
    return has(family, Trait.MaybeOrganization | Trait.Function) || traits & (Trait.MaybeOrganization | Trait.Function)
      ? true
      : false;
  return family.key !== 'co' && (traits & Trait.Given) !== 0 && given.every(isGiven);
}
