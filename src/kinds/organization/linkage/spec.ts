import { comparison, type Comparison, type LinkageSpec } from '../../../linkage/spec.js';
import { buildColumn, valueAt, type Table } from '../../../linkage/table.js';
import { agree } from '../../../linkage/terms.js';
import { isNumberWord, organizationKey } from '../../../normalize/organization-name.js';
import { eitherColumn } from '../../row-values.js';
import { LOOKALIKES } from './lookalikes.js';
import { byRarity } from './name-words.js';
import { nameComparison } from './name.js';
import { placeComparison } from './place.js';
import { nameRarity, occupancy, registers } from './rarity.js';

const LIMITED_COMPANY = /\b(l\.? ?){1,3}[cp]\.?$/i;

/** The greatest number in a name, which is a post's or a local's own. Under an EIN, it has no say. */
function ownNumbers(table: Table) {
  const byName = table.columns.name_key?.values.map((key) => {
    const numbers = key === '' ? [] : key.split(' ').filter(isNumberWord);
    return numbers.sort((a, b) => Number(b) - Number(a)).at(0) ?? '';
  });
  const codes = table.columns.name_key?.codes;
  return byName && codes && buildColumn(table.size, (row) => (valueAt(table, 'ein', row) ? '' : byName[codes[row]]));
}

const contact = (term: string, same: number): Comparison =>
  comparison({
    field: term,
    terms: [term],
    shows: [term],
    levels: {
      same: { m: same, frequency: { term }, matchType: `name_and_${term}` },
      differs: { m: 1 - same, u: 1, differs: true },
    },
    priorPairs: 2000,
    bind:
      ({ terms }, level) =>
      (a, b) =>
        agree(terms[term], a, b) ? level.same : level.differs,
  });

export const ORGANIZATION_LINKAGE: LinkageSpec = {
  name: 'organization',
  terms: {
    name: { column: 'name_key', typicalShare: 1e-4, countWords: true },
    former: { column: 'former_name_key' },
    // A renamed organization meets records under its old name here.
    oldestName: {
      column: ({ columns }) => columns.former_name_key && eitherColumn(columns.former_name_key, columns.name_key),
    },
    rareWords: { from: 'name', derive: (key, wordShare) => byRarity(key, wordShare).slice(0, 2).sort().join(' ') },
    rarestWord: { from: 'name', derive: (key, wordShare) => byRarity(key, wordShare)[0] },
    firstLetters: { from: 'name', derive: (key) => key.replaceAll(' ', '').slice(0, 12) },
    firstWord: { from: 'name', derive: (key) => key.split(' ', 1)[0] },
    number: { column: ownNumbers },
    inRegister: { column: 'in_register' },
    company: { column: 'name', clean: (name) => (LIMITED_COMPANY.test(name) ? 'y' : '') },
    ein: { column: 'ein' },
    external_id: { column: 'external_id' },
    wikidata_id: { column: 'wikidata_id' },
    phone: { column: 'phone', typicalShare: 1e-6 },
    domain: { column: 'domain', typicalShare: 1e-6 },
    jurisdiction: { column: 'jurisdiction' },
    state: { column: 'near_state', typicalShare: 0.3 },
    cityName: { column: 'near_city', clean: organizationKey },
    city: { all: ['cityName'], optional: ['state'], typicalShare: 0.01 },
    nameInCity: { all: ['name', 'city'], typicalShare: 1e-4 },
    zip: { column: 'zip5', typicalShare: 0.005 },
    nameInZip: { all: ['name', 'zip'], typicalShare: 1e-4 },
    region: { from: 'zip', derive: (zip) => zip.slice(0, 3), typicalShare: 0.05 },
    streetNumber: { column: 'street_number' },
    street: { column: 'street_name' },
    boxNumber: { column: 'po_box' },
    numberInZip: { all: ['streetNumber', 'zip'] },
    building: { all: ['streetNumber', 'street'], optional: ['city'], typicalShare: 1e-5 },
    box: { all: ['boxNumber', 'city'], typicalShare: 1e-5 },
  },
  countedOnceBy: ['name', 'cityName', 'streetNumber', 'boxNumber', 'ein'],
  comparisons: [
    nameComparison,
    nameRarity,
    placeComparison,
    occupancy,
    registers,
    contact('phone', 0.7),
    contact('domain', 0.8),
  ],
  nameFields: ['name'],
  lookalikes: LOOKALIKES,
  blocking: [
    { on: ['name'], splitBy: ['state', 'city', 'zip', 'building'], limit: 24 },
    { on: ['building'], splitBy: ['firstWord', 'rarestWord', 'name'], limit: 24 },
    { on: ['box'], splitBy: ['firstWord', 'rarestWord', 'name'], limit: 24 },
    { on: ['phone'], splitBy: ['firstWord', 'city', 'name'], limit: 24 },
    { on: ['domain'], splitBy: ['city', 'firstWord', 'name'], limit: 24 },
    { on: ['numberInZip'], splitBy: ['firstWord', 'rarestWord', 'name'], limit: 24 },
    { on: ['rareWords'], splitBy: ['state', 'city', 'name'], limit: 12 },
    { on: ['firstLetters'], splitBy: ['state', 'city', 'name'], limit: 12 },
    { on: ['rarestWord', 'city'], splitBy: ['firstWord', 'name'], limit: 12 },
    { on: ['firstWord', 'zip'], splitBy: ['firstLetters', 'name'], limit: 12 },
    { on: ['oldestName'], splitBy: ['state', 'city'], limit: 24 },
  ],
  identifiers: [
    { term: 'ein', names: 'any', exclusive: true },
    { term: 'wikidata_id', names: 'any' },
    { term: 'external_id', names: 'any' },
  ],
  exclusive: [{ rule: 'different_numbers', term: 'number' }],
  lowTrustScopes: [
    { term: 'jurisdiction', matchType: 'name_and_jurisdiction' },
    { term: 'city', matchType: 'name_and_city' },
  ],
  matchTypes: ['name_and_address', 'name_and_phone', 'name_and_domain', 'name_and_city'],
};
