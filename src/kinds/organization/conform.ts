import { buildColumn, buildTable, columnOf, mapColumn, valueAt, type Column } from '../../linkage/table.js';
import { normalizeDomain } from '../../normalize/domain.js';
import { parseEin, parseWikidataId } from '../../normalize/identifiers.js';
import { isOrganizationName } from '../../normalize/name/parse.js';
import { organizationKey } from '../../normalize/organization-name.js';
import { parsePhone } from '../../normalize/phone.js';
import { isNoEmployer } from '../../normalize/placeholders.js';
import { PLACE_COLUMNS } from '../address/places.js';
import type { Conformed, ConformInput } from '../kind.js';
import { RowValues, scopedIdentifiers, unlessPlaceholder } from '../row-values.js';

const OFFICE = /\b(president|pres|vp|chair\w*|secretary|sec|treasurer|treas|director|trustee|officer|board|c[efo]o)\b/i;

const AREA_COLUMNS = ['city', 'county', 'state', 'zip5'];

interface Found {
  row: number;
  name: string;
  /** The row is about something else, and only names this organization: its address and phone are not the latter's. */
  isReference: boolean;
}

export function conformOrganizations(input: ConformInput): Conformed {
  const { source, fields, places, parties } = input;
  const found = findOrganizations(input);
  const rows = Uint32Array.from(found, ({ row }) => row);
  if (rows.length === 0) return { table: buildTable(0, {}), rows };
  const any = new RowValues(rows);
  const own = new RowValues(rows, (at) => !found[at].isReference);
  const column = (valueOf: (each: Found) => string) => buildColumn(rows.length, (at) => valueOf(found[at]));
  // Where a row names two organizations, its identifiers belong to the one that has a column for its name.
  const identified = new RowValues(rows, (at) => rows[at + 1] !== rows[at]);
  const listed = source.kind === 'organization' ? own : undefined;

  const namesPerson = new Uint8Array(fields.size);
  for (const row of parties.persons.rows) namesPerson[row] = 1;
  const relationship = ({ row, isReference }: Found) => {
    if (!namesPerson[row] || !(isReference || listed)) return '';
    const isFiling = isReference && valueAt(fields, 'ein', row) !== '';
    return isFiling || OFFICE.test(valueAt(fields, 'title', row)) ? 'officer' : 'affiliate';
  };

  const name = column((each) => each.name);
  const formerName = listed?.of(fields, 'former_name', unlessPlaceholder);
  const columns = {
    // An owner's parcels say which towns it is in, but not where its office is.
    ...own.all(places, source.addressRole === 'parcel_owner' ? AREA_COLUMNS : [...PLACE_COLUMNS, 'unit_label']),
    name,
    name_key: mapColumn(name, organizationKey),
    former_name: formerName,
    former_name_key: formerName && mapColumn(formerName, organizationKey),
    ein: identified.of(fields, 'ein', parseEin),
    external_id: scopedIdentifiers(listed?.of(fields, 'external_id'), undefined, source.name),
    wikidata_id: listed?.of(fields, 'wikidata_id', parseWikidataId),
    type: listed?.of(fields, 'type', unlessPlaceholder),
    phone: own.of(fields, 'phone', (text) => parsePhone(text, source.country)),
    website: own.of(fields, 'website', (text) => (text.includes('.') ? unlessPlaceholder(text) : '')),
    domain: own.of(fields, 'website', normalizeDomain),
    // Where the row is, which for a reference is only a hint of where the organization is.
    near_city: any.of(places, 'city'),
    near_state: any.of(places, 'state'),
    jurisdiction: any.of(fields, 'jurisdiction', unlessPlaceholder),
    is_listed: column(() => (listed ? 'y' : '')),
    in_register: column(() => (listed && source.oneRowPerEntity ? 'y' : '')),
    is_reference: column(({ isReference }) => (isReference ? 'y' : '')),
    relationship: column(relationship),
  };
  return { table: buildTable(rows.length, columns), rows };
}

/** The organizations that the rows are about, and those that they name in `organization` or by `ein` alone. */
function findOrganizations({ source, fields, parties }: ConformInput): Found[] {
  const { table, rows } = parties.organizations;
  const subjects = Array.from(rows, (row, at) => ({ row, name: valueAt(table, 'name', at), isReference: false }));
  // A jurisdiction's EIN or `organization` column is about the jurisdiction itself.
  if (source.kind === 'jurisdiction' || !(fields.columns.organization ?? fields.columns.ein)) return subjects;

  const isListed = source.kind === 'organization';
  const isName = (text: string) => !isListed && isOrganizationName(text) && !isNoEmployer(text);
  const named = mapColumn(columnOf(fields, 'organization'), (text) => (isName(text) ? text : ''));
  const eins = mapColumn(columnOf(fields, 'ein'), parseEin);
  const found: Found[] = [];
  let next = 0;
  for (let row = 0; row < fields.size; row++) {
    const subject = subjects[next]?.row === row ? subjects[next++] : undefined;
    const name = textAt(named, row);
    if (subject) found.push(subject);
    if (name ? name !== subject?.name : eins.codes[row] !== 0 && !subject)
      found.push({ row, name, isReference: !isListed });
  }
  return found;
}

const textAt = ({ codes, values }: Column, row: number): string => values[codes[row]];
