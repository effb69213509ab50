import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { KINDS } from '../../kinds/registry.js';
import { martShape } from '../entities/columns.js';
import type { Tie } from '../entities/detail.js';
import { DEFAULT_MIN_TRUST } from '../names/filters.js';

const TRUST = ['confidence', 'trust_tier'];

function occupants(kind: 'person' | 'organization', bridge: string): Tie {
  const { name, idColumn } = MARTS[kind];
  return {
    schema: z.object({
      id: z.string(),
      full_name: z.string(),
      role: z.string().describe('Such as `located_at`, `parcel_owner` or `mailing`.'),
      record_count: z.int().describe('Its records that give this address.'),
      ...martShape(kind, TRUST),
    }),
    select: `
      select bridge.${idColumn} as id, occupant.full_name, bridge.role, bridge.record_count, occupant.confidence, occupant.trust_tier
      from ${bridge} bridge, lateral (
        select ${KINDS[kind].nameColumn} as full_name, ${TRUST.join()} from ${name} where ${idColumn} = bridge.${idColumn} limit 1
      ) occupant
      where bridge.master_address_id = entity.master_address_id and occupant.confidence >= ${DEFAULT_MIN_TRUST}
      order by occupant.full_name, id`,
  };
}

const UNIT_COLUMNS = ['full_address', 'unit', ...TRUST];

export const ADDRESS_TIES: Record<string, Tie> = {
  persons: occupants('person', 'mdm_bridge_person_address'),
  organizations: occupants('organization', 'mdm_bridge_org_address'),
  other_units: {
    schema: z.object({ id: z.string(), ...martShape('address', UNIT_COLUMNS) }),
    select: `
      select other.master_address_id as id, ${UNIT_COLUMNS.map((column) => `other.${column}`).join()} from mdm_address other
      where other.building_id = entity.building_id and other.master_address_id <> entity.master_address_id
        and other.confidence >= ${DEFAULT_MIN_TRUST}
      order by length(other.unit) nulls first, other.unit, id`,
  },
};
