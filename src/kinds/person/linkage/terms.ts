import type { TermRule } from '../../../linkage/spec.js';
import { mapColumn } from '../../../linkage/table.js';
import { nicknamesOf } from '../../../normalize/name/nicknames.js';
import { organizationKey } from '../../../normalize/organization-name.js';
import { words } from '../../../normalize/text.js';
import { referenceKey } from '../../jurisdiction/conform.js';
import { eitherColumn } from '../../row-values.js';
import { COMMON_FAMILY_SHARES, COMMON_GIVEN_SHARES } from './common-shares.js';

const ONE_PLAIN_WORD = /^[A-Za-z]+$/;

const spaced = (text: string): string => (ONE_PLAIN_WORD.test(text) ? text.toLowerCase() : words(text).join(' '));
const joined = (text: string): string => words(text).join('');

/** Bob and Robert have one: a short form takes the initial of a name that it stands for, its own if it can. */
function formalInitial(name: string): string {
  const longer = nicknamesOf(name).filter((other) => other.length > name.length);
  return (longer.find((other) => other[0] === name[0]) ?? longer.at(0) ?? name)[0];
}

const GENERATIONS: Record<string, string> = { sr: '1', i: '1', jr: '2', ii: '2', iii: '3', iv: '4', v: '5', vi: '6' };

/** What people are compared and blocked on. */
export const PERSON_TERMS: Record<string, TermRule> = {
  family: { column: 'family_name', clean: spaced, typicalShare: 1 / 3000, knownShares: COMMON_FAMILY_SHARES },
  given: { column: 'given_name', clean: spaced, typicalShare: 1 / 400, knownShares: COMMON_GIVEN_SHARES },
  middle: { column: 'middle_name', clean: spaced, typicalShare: 1 / 200 },
  nickname: { column: 'nickname', clean: spaced },
  generation: { column: 'suffix', clean: (suffix) => GENERATIONS[words(suffix)[0]] ?? '' },
  gender: { column: 'gender' },
  courtesy: { column: 'title', clean: (title) => /^mrs?$/.exec(joined(title))?.[0] ?? '' },
  given_initial: { from: 'given', derive: formalInitial, typicalShare: 1 / 15 },
  middle_initial: { from: 'middle', derive: (name) => name[0], typicalShare: 1 / 15 },
  family_start: { from: 'family', derive: (name) => name.slice(0, 2) },

  birth_date: { column: 'birth_date', typicalShare: 1 / 15_000 },
  birth_year: { column: 'birth_year', typicalShare: 1 / 50 },
  email: { column: 'email', typicalShare: 1e-5 },
  phone: { column: 'phone', typicalShare: 1e-5 },
  employer: { column: 'employer_key', typicalShare: 1 / 1000 },
  occupation: { column: 'occupation', clean: spaced, typicalShare: 1 / 30 },

  state: { column: 'state', clean: joined, typicalShare: 1 / 4 },
  zip: { column: 'zip5', clean: joined, typicalShare: 1 / 500 },
  area: { from: 'zip', derive: (zip) => zip.slice(0, 3), typicalShare: 1 / 30 },
  city: { column: 'city', clean: joined, typicalShare: 1 / 100 },
  zip4: { column: 'zip4' },
  number: { column: 'street_number' },
  street: { column: ({ columns }) => eitherColumn(columns.street_name, columns.po_box), clean: joined },
  box: { column: 'po_box' },
  office: { column: 'at_office' },
  unit: { column: 'unit' },
  zip9: { all: ['zip', 'zip4'], typicalShare: 1 / 5000 },
  building: { all: ['street'], optional: ['number', 'city'], typicalShare: 1e-5, ofHousehold: true },
  home: { all: ['unit', 'building'], typicalShare: 1e-5, ofHousehold: true },
  line: { all: ['street'], optional: ['number'] },

  voter_id: { column: 'voter_id' },
  voter_state: { from: 'voter_id', derive: (id) => id.slice(0, id.indexOf(':') + 1) },
  external_id: { column: 'external_id' },
  wikidata_id: { column: 'wikidata_id' },
  jurisdiction: { column: 'jurisdiction', clean: (text) => referenceKey(text, '').key, typicalShare: 1 / 20 },
  organization: { column: 'organization', clean: organizationKey },
  affiliation: {
    column: ({ columns: { organization, employer_key } }) =>
      organization && eitherColumn(mapColumn(organization, organizationKey), employer_key),
  },
};
