import { buildColumn, buildTable, mapColumn } from '../../linkage/table.js';
import { parseDate, parseYear } from '../../normalize/date.js';
import { parseEmail } from '../../normalize/email.js';
import { genderOfTitle, parseGender } from '../../normalize/gender.js';
import { parseWikidataId } from '../../normalize/identifiers.js';
import { lastingMemo } from '../../normalize/memo.js';
import { organizationKey } from '../../normalize/organization-name.js';
import { parsePhone } from '../../normalize/phone.js';
import { isNoEmployer, isNoOccupation } from '../../normalize/placeholders.js';
import { PLACE_COLUMNS } from '../address/places.js';
import type { Conformed, ConformInput } from '../kind.js';
import { eitherColumn, RowValues, scopedIdentifiers, unlessPlaceholder } from '../row-values.js';

const employerKeys = lastingMemo((text) => (isNoEmployer(text) ? '' : organizationKey(text)));

export function conformPersons({ source, fields, parties, places }: ConformInput): Conformed {
  const { table: names, rows } = parties.persons;
  const shared = new RowValues(rows);
  // A couple shares an address and a phone. A birth date, an email or an id is the first one's alone.
  const first = new RowValues(rows, (at) => at === 0 || rows[at - 1] !== rows[at]);
  const own = (field: string, convert?: (text: string) => string) => first.of(fields, field, convert);
  // In a list of organizations or places, the identifiers are theirs and not their contact's.
  const identifier = source.kind === 'person' || source.kind === 'meeting' ? own : () => undefined;

  const dates = { dayFirst: source.country !== 'US' };
  const year = (text: string) => parseYear(text, dates);
  const place = shared.all(places, [...PLACE_COLUMNS, 'unit_label']);
  const employer = own('employer');
  const keys = employerKeys().ofAll(employer?.values ?? []);
  const { title } = names.columns;
  const columns = {
    at_office: source.addressRole === 'office' ? buildColumn(rows.length, () => 'yes') : undefined,
    gender: eitherColumn(own('gender', parseGender), title && mapColumn(title, genderOfTitle)),
    birth_date: own('birth_date', (text) => parseDate(text, dates)),
    birth_year: eitherColumn(own('birth_year', year), own('birth_date', year)),
    email: own('email', parseEmail),
    phone: shared.of(fields, 'phone', (text) => parsePhone(text, source.country)),
    employer: employer && mapColumn(employer, (text, code) => keys[code] && text),
    employer_key: employer && mapColumn(employer, (_, code) => keys[code]),
    occupation: own('occupation', (text) => (isNoOccupation(text) ? '' : text)),
    voter_id: scopedIdentifiers(identifier('voter_id'), place.state, source.name),
    external_id: scopedIdentifiers(identifier('external_id'), undefined, source.name),
    wikidata_id: identifier('wikidata_id', parseWikidataId),
    organization: shared.of(fields, source.kind === 'organization' ? 'name' : 'organization', unlessPlaceholder),
    jurisdiction: shared.of(fields, 'jurisdiction', unlessPlaceholder),
    position: own('title', unlessPlaceholder),
    year: shared.of(fields, 'year', year),
  };
  return { table: buildTable(rows.length, names.columns, place, columns), rows };
}
