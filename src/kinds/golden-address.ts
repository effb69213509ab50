import { valueAt } from '../linkage/table.js';
import { boxLine } from '../normalize/address/boxes.js';
import { spaced } from '../normalize/name/person-name.js';
import type { GoldenField, MartRow } from './kind.js';

/** A person's or an organization's main address. It is taken whole from one record, and one with a street if any has. */
export const GOLDEN_ADDRESS: GoldenField = {
  name: 'address',
  columns: ['street_number', 'street_name', 'unit', 'po_box', 'city', 'county', 'state', 'zip5'],
  isValid: ({ table }, row) => valueAt(table, 'street_name', row) !== '' || valueAt(table, 'po_box', row) !== '',
};

/** Writes the surviving address's parts as one line. */
export function deriveAddress(golden: MartRow): void {
  const { street_number, street_name, unit, po_box } = golden as Record<string, string | null>;
  const street = spaced(spaced(street_number ?? '', street_name ?? ''), unit ? `#${unit}` : '');
  golden.address = street_name || !po_box ? street || null : boxLine(po_box);
}
