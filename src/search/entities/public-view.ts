import type { KindName } from '../../kinds/fields.js';
import { wordList } from '../../normalize/word-list.js';
import type { Detail } from './detail.js';
import type { SourceRecord } from './records.js';

/** All that a caller with no key sees of a person. A column that is added later stays private until it is listed. */
const PUBLIC_OF_A_PERSON = new Set(
  wordList(`id master_person_id full_name name_norm title given_name middle_name family_name suffix nickname other_names
    employer occupation wikidata_id city county state zip5 sources source_count record_count confidence trust_tier
    completeness verified_at organizations jurisdictions`),
);

/** An organization can be a family's trust, or a firm run from its owner's house. */
const PRIVATE_OF_AN_ORGANIZATION = new Set(['address', 'addresses', 'phone']);

export function isPublic(kind: KindName, name: string): boolean {
  if (kind === 'person') return PUBLIC_OF_A_PERSON.has(name);
  return name !== 'verified_by' && !(kind === 'organization' && PRIVATE_OF_AN_ORGANIZATION.has(name));
}

/**
 * A detail for a caller with no key, in the same shape with what is private left empty. Of every kind, records lose
 * their cells, which can be about a person too, and their keys, which can be a voter id or an email address.
 */
export function publicView(kind: KindName, detail: Detail): Detail {
  const shown = Object.entries(detail).map(([name, value]) => {
    return [name, isPublic(kind, name) ? value : Array.isArray(value) ? [] : null];
  });
  const sources = (detail.sources as SourceRecord[]).map((record) => ({
    ...record,
    source_pk: '',
    fields: {},
    raw: null,
  }));
  return { ...(Object.fromEntries(shown) as Detail), lineage: {}, sources };
}
