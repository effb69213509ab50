import { valueAt } from '../../linkage/table.js';
import { lineKey, matchKey } from '../../normalize/address/key.js';
import type { Kind } from '../kind.js';
import { conformAddresses } from './conform.js';
import { deriveAddress } from './golden.js';
import { keyPartsAt } from './keys.js';
import { addressResolver } from './resolver.js';

export const address: Kind = {
  name: 'address',
  plural: 'addresses',
  conform: conformAddresses,
  resolver: addressResolver,
  keyColumns: ['street_number', 'street_name', 'po_box', 'city', 'state', 'zip5', 'lat'],
  goldenFields: [
    {
      name: 'address',
      columns: [
        ...['street_number', 'street_name', 'unit', 'unit_label', 'po_box'],
        ...['city', 'county', 'state', 'zip5', 'zip4'],
      ],
      presentWhen: ['street_name', 'po_box', 'city', 'state', 'zip5'],
      isValid: ({ table }, row) => valueAt(table, 'zip5', row) !== '',
    },
    { name: 'location', columns: ['lat', 'lon'] },
  ],
  nameColumn: 'full_address',
  // Its records differ only in spelling, which parsing has already set aside.
  namesOf: () => [],
  derive: (golden, { sources, source }, members) => deriveAddress(golden, sources[source[members[0]]].country),
  foundingKey(mentions, row) {
    const parts = keyPartsAt(mentions, row);
    return parts.zip5 || parts.city ? matchKey(parts) : '';
  },
  isStranger(mentions, before, after) {
    const [old, now] = [keyPartsAt(mentions, before), keyPartsAt(mentions, after)];
    if (lineKey(old) !== lineKey(now)) return true;
    return old.zip5 && now.zip5 ? old.zip5 !== now.zip5 : old.city !== now.city;
  },
  factsOf({ table }, row) {
    const role = valueAt(table, 'role', row);
    return role ? { role } : undefined;
  },
};
