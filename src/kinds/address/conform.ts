import { buildColumn, buildTable, concatTables, selectRows, type Table } from '../../linkage/table.js';
import type { Conformed, ConformInput } from '../kind.js';
import { conformPlaces } from './places.js';

const MAILING_FIELDS = ['address', 'address2', 'city', 'state', 'zip'];
const IDENTIFYING = ['street_number', 'street_name', 'unit', 'po_box', 'zip5', 'city'];

export const USUAL_ROLE = 'located_at';

function hasAny(table: Table, names: readonly string[]): (row: number) => boolean {
  const columns = names.flatMap((name) => table.columns[name]?.codes ?? []);
  return (row) => columns.some((codes) => codes[row] !== 0);
}

const withRole = (table: Table, role: string): Table =>
  role === USUAL_ROLE ? table : { ...table, columns: { ...table.columns, role: buildColumn(table.size, () => role) } };

/** A mention for each row that has a street, a box or a point of its own, and one more for a different mailing address. */
export function conformAddresses({ source, fields, places }: ConformInput): Conformed {
  // A gazetteer's point is the middle of a town, not an address.
  const hasMain = hasAny(places, ['street_name', 'po_box', ...(source.kind === 'jurisdiction' ? [] : ['lat'])]);
  const mailingFields = Object.fromEntries(MAILING_FIELDS.map((name) => [name, fields.columns[`mailing_${name}`]]));
  const mailing = conformPlaces(buildTable(fields.size, mailingFields), source);
  const hasMailing = hasAny(mailing, ['street_name', 'po_box']);
  const differs = (row: number) =>
    IDENTIFYING.some((name) => {
      const [own, other] = [mailing.columns[name], places.columns[name]];
      return (own?.values[own.codes[row]] ?? '') !== (other?.values[other.codes[row]] ?? '');
    });

  const picked: number[] = [];
  const hasAddresses = [places, mailing].some(({ columns }) => columns.street_name ?? columns.po_box ?? columns.lat);
  for (let row = 0; hasAddresses && row < fields.size; row++) {
    if (hasMain(row)) picked.push(row);
    if (hasMailing(row) && differs(row)) picked.push(fields.size + row);
  }
  const main = withRole(places, source.addressRole);
  const hasSecond = picked.some((at) => at >= fields.size);
  const both = hasSecond ? concatTables([main, withRole(mailing, 'mailing')]) : main;
  const isEveryRow = !hasSecond && picked.length === fields.size;
  return {
    table: isEveryRow ? main : selectRows(both, picked),
    rows: new Uint32Array(picked).map((at) => at % fields.size),
  };
}
