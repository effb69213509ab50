import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { KINDS } from '../../kinds/registry.js';
import type { NamedKind } from '../../pipeline/publish/names/words.js';
import { BRIDGES } from '../jurisdictions/bridges.js';
import { DEFAULT_MIN_TRUST } from '../names/filters.js';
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

const OTHER_SIDE = { person: 'organization', organization: 'person' } as const;

export const affiliationSchema = z
  .object({
    id: z.string().describe("The organization's id in a person's list, and the person's in an organization's."),
    full_name: z.string(),
    relationship: z.string().describe('`officer`, `employer` or `affiliate`.'),
    title: z.string().nullable(),
    year: z.int().nullable(),
    record_count: z.int(),
    ...martShape('person', ['confidence', 'trust_tier']),
  })
  .meta({
    id: 'Affiliation',
    example: {
      id: 'K7M2QX',
      full_name: 'Odell Quillfeather',
      relationship: 'officer',
      title: 'Treasurer',
      year: 2025,
      record_count: 1,
      confidence: 1,
      trust_tier: 'authoritative',
    },
  });

/** SQL for the affiliations of the entity whose id is the expression `id`: officers first, then the latest. */
export function affiliationsQuery(kind: keyof typeof OTHER_SIDE, id: string): string {
  const other = MARTS[OTHER_SIDE[kind]];
  return `
    select bridge.${other.idColumn} as id, other.${KINDS[OTHER_SIDE[kind]].nameColumn} as full_name, bridge.relationship,
      bridge.title, bridge.year, bridge.record_count, other.confidence, other.trust_tier
    from (
      select * from mdm_bridge_person_organization where ${MARTS[kind].idColumn} = ${id}
      order by relationship <> 'officer', year desc nulls last, ${other.idColumn}, relationship, title
    ) bridge,
    lateral (select * from ${other.name} where ${other.idColumn} = bridge.${other.idColumn} limit 1) other
    where other.confidence >= ${DEFAULT_MIN_TRUST}`;
}

const affiliations = (kind: keyof typeof OTHER_SIDE): Tie => ({
  schema: affiliationSchema,
  select: affiliationsQuery(kind, `entity.${MARTS[kind].idColumn}`),
});

const JURISDICTION_COLUMNS = ['name', 'type', 'state', 'geoid'];

const tiedJurisdictionSchema = z
  .object({
    id: z.string(),
    basis: z.string().describe('`named` where a record names it, `address` where an address lies in it.'),
    ...martShape('jurisdiction', JURISDICTION_COLUMNS),
  })
  .meta({ id: 'TiedJurisdiction' });

const jurisdictions = (bridge: string, idColumn: string): Tie => ({
  schema: tiedJurisdictionSchema,
  select: `
    select bridge.master_jurisdiction_id as id, bridge.basis, ${JURISDICTION_COLUMNS.join()}
    from ${bridge} bridge,
    lateral (select * from mdm_jurisdiction where master_jurisdiction_id = bridge.master_jurisdiction_id limit 1) place
    where bridge.${idColumn} = entity.${idColumn} and place.confidence >= ${DEFAULT_MIN_TRUST}
    order by name, id, basis`,
});

export const TIES: Record<NamedKind, Record<string, Tie>> = {
  person: {
    addresses: addresses('mdm_bridge_person_address', 'master_person_id'),
    organizations: affiliations('person'),
    jurisdictions: jurisdictions(BRIDGES.person, 'master_person_id'),
  },
  organization: {
    addresses: addresses('mdm_bridge_org_address', 'master_organization_id'),
    people: affiliations('organization'),
    jurisdictions: jurisdictions(BRIDGES.organization, 'master_organization_id'),
  },
  jurisdiction: {},
  bill: {},
  meeting: {},
};
