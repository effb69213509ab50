import type { Table } from '../../linkage/table.js';
import type { SourceProfile } from '../kind.js';

export const PLACE_COLUMNS = [
  ...['street_number', 'street_name', 'unit', 'po_box', 'city', 'county', 'state', 'zip5', 'zip4', 'lat', 'lon'],
] as const;

/** Each row's main address, parsed into `PLACE_COLUMNS`. */
export function conformPlaces(fields: Table, _source: SourceProfile): Table {
  return { size: fields.size, columns: {} };
}
