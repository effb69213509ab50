import type { KindName } from '../../kinds/fields.js';
import { cellsAt } from '../fields.js';
import type { Settings } from '../source.js';
import { mapColumns, readMeanings } from './columns.js';
import { headerKey, type Meaning } from './spellings.js';

const OF_A_PERSON: Meaning[] = ['first_name', 'last_name', 'birth_date', 'birth_year', 'gender', 'voter_id'];
const GOVERNMENT_COLUMN = /^(municipality|leaname|namelsad|domaintype|schooldistrict|districtname|placename|township)/;
const GOVERNMENT_NAME =
  /^(city|town|village|borough|township|county|state) of |\b(county|parish|city|town|township|village|borough|CDP|CCD|school district|public schools|ISD)$/i;
const GOVERNMENT_TYPE = /^(state|county|city|town|township|village|borough|municipality|school[ _]district)$/i;
const ORGANIZATION_COLUMN = /^(org|company|business|facility|hospital|school|agency)/;

/** What a file's rows describe, from its header and its first rows. */
export function inferKind(header: string[], rows: string[][], settings: Settings): KindName {
  const mapping = new Map<string, number[]>([
    ...readMeanings(header),
    ...mapColumns(header, { ...settings, kind: 'person' }),
  ]);
  const has = (...meanings: Meaning[]) => meanings.some((meaning) => mapping.has(meaning));
  const hasColumn = (pattern: RegExp) => header.some((name) => pattern.test(headerKey(name)));
  const share = (field: Meaning, test: (value: string) => boolean) => {
    const values = rows.map((row) => cellsAt(row, mapping.get(field) ?? []).trim()).filter(Boolean);
    return values.filter(test).length / (values.length || 1);
  };

  if (has(...OF_A_PERSON)) return 'person';
  const isNamed = has('full_name');
  if (!isNamed && has('bill_number', 'openstates_id')) return 'bill';
  if (has('title') && has('session') && !isNamed) return 'bill';

  const nameColumn = headerKey(header[mapping.get('full_name')?.[0] ?? -1] ?? '');
  if (/^(full|person|owner|donor|contributor|cand|speaker|officer)/.test(nameColumn) && !('name' in settings.columns))
    return 'person';

  const isGovernment =
    hasColumn(GOVERNMENT_COLUMN) ||
    GOVERNMENT_TYPE.test(String(settings.constants.type)) ||
    share('type', (type) => GOVERNMENT_TYPE.test(type)) > 0.5 ||
    share('full_name', (name) => GOVERNMENT_NAME.test(name)) > 0.5 ||
    has('geoid', 'nces_id', 'fips_code');
  if (
    has('nces_id') ||
    (isGovernment &&
      !has('address', 'ein') &&
      (share('full_name', isPersonName) < 0.6 || has('geoid', 'fips_code') || !isNamed))
  )
    return 'jurisdiction';
  if (share('full_name', (name) => GOVERNMENT_NAME.test(name)) > 0.8) return 'jurisdiction';

  if (isNamed) {
    if (ORGANIZATION_COLUMN.test(nameColumn) || (has('ein') && !has('title'))) return 'organization';
    return share('full_name', isOrganizationName) > 0.5 ? 'organization' : 'person';
  }
  if (has('organization', 'ein')) return 'organization';
  if (has('address')) return 'address';
  return has('jurisdiction') || (has('website') && has('city', 'county')) ? 'jurisdiction' : 'person';
}

const isOrganizationName = (name: string) => /\b(inc|llc|hospital|department|church)\b/i.test(name);
const isPersonName = (name: string) => !isOrganizationName(name);
