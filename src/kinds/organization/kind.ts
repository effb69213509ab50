import { createResolver } from '../../linkage/engine.js';
import type { Mentions } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import { nameNorm } from '../../normalize/text.js';
import { deriveAddress, GOLDEN_ADDRESS } from '../golden-address.js';
import type { Cell, Kind, MartRow } from '../kind.js';
import { conformOrganizations } from './conform.js';
import { ORGANIZATION_LINKAGE } from './linkage/spec.js';

const filled = ({ table }: Mentions, row: number, columns: string[]): string[] =>
  columns.map((column) => valueAt(table, column, row)).filter((value) => value !== '');

function derive(golden: MartRow, mentions: Mentions, members: Uint32Array): void {
  // Officers' filings can come before any list that has the name.
  const name = (golden.name as string | null) ?? `EIN ${golden.ein as string}`;
  golden.name = name;
  golden.name_norm = nameNorm(name);
  golden.name_keys = [
    ...new Set(Array.from(members).flatMap((row) => filled(mentions, row, ['name_key', 'former_name_key']))),
  ].sort();
  deriveAddress(golden);
}

/** An organization can change its name or its address, but one that changes both, or its EIN, is another. */
function isStranger({ table }: Mentions, before: number, after: number): boolean {
  const pair = (column: string) => [valueAt(table, column, before), valueAt(table, column, after)];
  const agree = (column: string) => pair(column)[0] !== '' && pair(column)[0] === pair(column)[1];
  if (!pair('ein').includes('')) return !agree('ein');
  const [was, is] = pair('name_key').map((key) => key.split(' '));
  const kept = was.filter((word) => is.includes(word)).length;
  if (2 * kept > Math.min(was.length, is.length) || valueAt(table, 'former_name_key', after) === was.join(' '))
    return false;
  // A parcel keeps its address when it is sold, so the address alone shows nothing.
  return !(agree('phone') || agree('domain') || agree('wikidata_id'));
}

function factsOf({ table }: Mentions, row: number): Record<string, Cell> | undefined {
  const relationship = valueAt(table, 'relationship', row);
  const isReference = valueAt(table, 'is_reference', row) !== '';
  if (!relationship && !isReference) return undefined;
  return { ...(relationship && { relationship }), ...(isReference && { is_reference: true }) };
}

export const organization: Kind = {
  name: 'organization',
  plural: 'organizations',
  conform: conformOrganizations,
  resolver: createResolver(ORGANIZATION_LINKAGE),
  keyColumns: ['name', 'ein', 'phone', 'domain', 'street_name', 'city', 'zip5'],
  goldenFields: [
    // A list of organizations spells a name better than a deed or a cheque does.
    { name: 'name', columns: ['name'], isValid: ({ table }, row) => valueAt(table, 'is_listed', row) !== '' },
    GOLDEN_ADDRESS,
    { name: 'website', columns: ['website', 'domain'] },
    ...['ein', 'phone', 'type', 'wikidata_id'].map((name) => ({ name, columns: [name] })),
  ],
  nameColumn: 'name',
  namesOf: (mentions, row) => filled(mentions, row, ['name', 'former_name']),
  derive,
  foundingKey: ({ table }, row) => valueAt(table, 'ein', row),
  isStranger,
  factsOf,
};
