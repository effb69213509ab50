import type { KindName } from '../../kinds/fields.js';
import { NameParser } from '../../normalize/name/parse.js';
import { cellsAt } from '../fields.js';
import type { Settings } from '../source.js';
import { mapColumns, readMeanings } from './columns.js';
import { headerKey, type Meaning } from './spellings.js';

const OF_A_PERSON: Meaning[] = [
  'first_name',
  'last_name',
  'birth_date',
  'birth_year',
  'gender',
  'voter_id',
  'employer',
];
const PERSON_COLUMN = /^(full|person|owner|donor|contributor|cand|speaker|officer|voter)/;
const ORGANIZATION_COLUMN = /^(org|company|business|facility|hospital|schoolname|agency)/;
const GOVERNMENT_COLUMN = /^(namelsad|intptlat|domaintype|leaname)/;
const PLACE_NAME_COLUMN = /^(municipality|jurisdiction|schooldistrict|districtname|placename|township)/;
const GOVERNMENT_NAME =
  /^(city|town|village|borough|township|county|state) of |\b(county|parish|city|town|township|village|borough|CDP|CCD|school district|public schools|ISD)$/i;
const GOVERNMENT_TYPE = /^(state|county|city|town|township|village|borough|municipality|school[ _]district)$/i;
const ROWS_JUDGED = 200;

/** What a file's rows describe, from its header and its first rows. */
export function inferKind(header: string[], rows: string[][], settings: Settings): KindName {
  const mapping = new Map([...readMeanings(header), ...mapColumns(header, { ...settings, kind: 'person' })]);
  const has = (...meanings: Meaning[]) => meanings.some((meaning) => mapping.has(meaning));
  const hasColumn = (pattern: RegExp) => header.some((name) => pattern.test(headerKey(name)));
  const namePlaces = mapping.get('name') ?? mapping.get('full_name') ?? [];
  const most = (places: number[] = [], test: (value: string) => boolean) => {
    const values = rows.slice(0, ROWS_JUDGED).map((row) => cellsAt(row, places).trim());
    return values.filter(test).length > values.filter(Boolean).length / 2;
  };
  const nameColumn = headerKey(header[namePlaces[0]] ?? '');
  const isNamed = namePlaces.length > 0;
  const isBill = has('bill_number', 'bill_title', 'openstates_id') || (has('title') && has('session') && !isNamed);
  const isPerson = has(...OF_A_PERSON) || PERSON_COLUMN.test(nameColumn);

  if (has('event_id', 'event_title', 'event_date')) {
    const namesParty = isNamed || isPerson || has('organization');
    if (isBill === namesParty || has('decision', 'amount')) return 'meeting';
  }
  if (isPerson) return 'person';
  if (isBill) return 'bill';

  const isGovernment =
    has('nces_id') ||
    hasColumn(GOVERNMENT_COLUMN) ||
    (has('geoid', 'fips_code') && !has('address')) ||
    (hasColumn(PLACE_NAME_COLUMN) &&
      !has('address', 'organization') &&
      (!isNamed || PLACE_NAME_COLUMN.test(nameColumn))) ||
    GOVERNMENT_TYPE.test(String(settings.constants.type)) ||
    most(mapping.get('type'), (type) => GOVERNMENT_TYPE.test(type)) ||
    most(namePlaces, (name) => GOVERNMENT_NAME.test(name));
  if (isGovernment && !has('ein')) return 'jurisdiction';

  // An officer's row has the EIN of the organization, and a title.
  if (ORGANIZATION_COLUMN.test(nameColumn) || (has('ein') && !has('title'))) return 'organization';
  const parser = new NameParser();
  const isOrganization = (name: string) => parser.parse(name).at(0)?.entity_type === 'organization';
  if (isNamed) return most(namePlaces, isOrganization) ? 'organization' : 'person';
  if (has('organization', 'ein')) return 'organization';
  if (has('address', 'lat') && !has('email')) return 'address';
  return has('website') && has('city', 'county') ? 'jurisdiction' : 'person';
}
