import { z } from 'zod';
import type { NamedKind } from '../../pipeline/publish/names/words.js';
import { martShape } from './columns.js';
import type { Tie } from './detail.js';

const ADDRESS_COLUMNS = [
  ...['full_address', 'street_number', 'street_name', 'unit', 'po_box', 'city', 'county', 'state', 'zip5'],
  ...['lat', 'lon', 'approximate', 'building_id'],
];

const tiedAddressSchema = z
  .object({ id: z.string(), role: z.string(), record_count: z.int(), ...martShape('address', ADDRESS_COLUMNS) })
  .meta({ id: 'TiedAddress' });

const addresses = (bridge: string, idColumn: string): Tie => ({
  schema: tiedAddressSchema,
  select: `
    select bridge.master_address_id as id, bridge.role, bridge.record_count, ${ADDRESS_COLUMNS.join()}
    from ${bridge} bridge,
    lateral (select * from mdm_address where master_address_id = bridge.master_address_id limit 1) address
    where bridge.${idColumn} = entity.${idColumn}
    order by street_name is null, bridge.record_count desc, id`,
});

export const TIES: Record<NamedKind, Record<string, Tie>> = {
  person: { addresses: addresses('mdm_bridge_person_address', 'master_person_id') },
  organization: {},
  jurisdiction: {},
  bill: {},
  meeting: {},
};
