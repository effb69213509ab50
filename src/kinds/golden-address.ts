import { valueAt } from '../linkage/table.js';
import { formatAddress } from './address/golden.js';
import type { GoldenField, MartRow } from './kind.js';

/** A person's or an organization's main address. It is taken whole from one record, and one with a street if any has. */
export const GOLDEN_ADDRESS: GoldenField = {
  name: 'address',
  columns: ['street_number', 'street_name', 'unit', 'unit_label', 'po_box', 'city', 'county', 'state', 'zip5'],
  isValid: ({ table }, row) => valueAt(table, 'street_name', row) !== '' || valueAt(table, 'po_box', row) !== '',
};

/** Writes the surviving address's street line. Its city, state and ZIP have columns of their own. */
export function deriveAddress(golden: MartRow): void {
  const { street_number, street_name, unit, unit_label, po_box } = golden;
  golden.address =
    formatAddress({ street_number, street_name, unit, unit_label, po_box, city: null, state: null, zip5: null }) ||
    null;
}
