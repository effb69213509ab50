import { isPlaceholder } from '../placeholders.js';
import { isNotName, isOrganization } from './classify.js';
import { isFirm, ownWords, readCouple, splitPeople } from './couples.js';
import { readMarks } from './marks.js';
import type { NameOrder, PersonName } from './person-name.js';
import { readPerson } from './person.js';
import { readWords } from './read-words.js';
import { has, Trait, traitsOf, typed, type Word } from './words.js';

export interface OrganizationName {
  entity_type: 'organization';
  name: string;
}

export type Party = PersonName | OrganizationName;

/** Longer text is prose or a broken row. The limit also bounds the time that any one name takes. */
export const LONGEST_NAME = 300;

const organization = (name: string): OrganizationName => ({ entity_type: 'organization', name });

/** Parses the names of one source. With no `order`, each name is judged by itself. */
export class NameParser {
  constructor(private readonly order?: NameOrder) {}

  /** Everybody that a text names, in order; nobody if it is no name. `isPerson` is the source's own word for it. */
  parse(text: string, isPerson = false): Party[] {
    if (text.length > LONGEST_NAME) return [];
    const words = readWords(text);
    // `Ni, L` is not `nil`.
    const isBlank =
      (words.length < 2 || !(traitsOf(words) & (Trait.Comma | Trait.Given | Trait.Family))) && isPlaceholder(text);
    return isBlank ? [] : this.readAny(text, readMarks(words), isPerson);
  }

  private readAny(text: string, words: Word[], isPerson: boolean): Party[] {
    if (isNotName(words)) return [];
    if (!isPerson && isOrganization(words, this.order)) return this.readOwners(words) ?? [organization(text.trim())];
    const people = splitPeople(words);
    if (people.length > 1) {
      if (!isPerson && isFirm(people, this.order)) return [organization(text.trim())];
      const couple = readCouple(people, this.order);
      if (couple.every(isNamed)) return couple;
    }
    return [readPerson(words, this.order)].filter(isNamed);
  }

  /** People and then their trust or company: `DOE JANE 1/2 INT & DOE FAMILY TRUST`, `JANE DOE TRUSTEE OF THE DOE TRUST`. */
  private readOwners(words: Word[]): Party[] | undefined {
    const marked = words.findIndex((word) => has(word, Trait.Organization));
    const isTrustee = (at: number) =>
      /^(tr|ttee|trustee)s?$/.test(words[at - 1]?.key) && /^(of|for|,)$/.test(words[at].key);
    const cut = words.findLastIndex((word, at) => at < marked && (has(word, Trait.And) || isTrustee(at)));
    const [owners, entity] = [words.slice(0, cut), words.slice(cut + 1)];
    const own = ownWords(owners);
    if (cut < 0 || own.length < 2 || entity.length < 2 || isOrganization(owners, this.order)) return undefined;
    const sharesFamily = !has(entity[0], Trait.Given) && own.some((word) => word.key === entity[0].key);
    const isApart =
      traitsOf(owners) & Trait.Deed || words[cut].key === ';' || (sharesFamily && traitsOf(own) & Trait.Given);
    if (!isApart) return undefined;
    const people = this.readAny(typed(owners), owners, true);
    return people.length > 0 ? [...people, organization(typed(entity))] : undefined;
  }
}

const isNamed = (name: PersonName): boolean => name.given_name !== '' || name.family_name !== '';

const NO_ORGANIZATION = /^(owner of record|current (owner|resident)|hours of operation|anonymous|unitemized|vacant)$/i;

/** For a text that its source says is an organization's name. `Open Office` may be one, so few are refused. */
export const isOrganizationName = (text: string): boolean =>
  text.length <= LONGEST_NAME && !isPlaceholder(text) && !NO_ORGANIZATION.test(text);
