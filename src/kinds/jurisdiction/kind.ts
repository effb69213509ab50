import type { Mentions } from '../../linkage/mentions.js';
import { areStrangers, ladderResolver } from '../../linkage/rule-ladder/resolver.js';
import { valueAt } from '../../linkage/table.js';
import { nameNorm } from '../../normalize/text.js';
import type { Kind } from '../kind.js';
import { distinctValues, filledValues, plainFields } from '../members.js';
import { conformJurisdictions } from './conform.js';
import { jurisdictionLadder } from './ladder.js';

const has = (column: string) => (mentions: Mentions, row: number) => valueAt(mentions.table, column, row) !== '';

/** A register's record speaks for the jurisdiction; of a city's several, the one that lists it as a place. */
function isOfficial(mentions: Mentions, row: number): boolean {
  const [geography, type] = ['geography', 'type'].map((column) => valueAt(mentions.table, column, row));
  const isMunicipal = ['city', 'village', 'borough', 'municipality'].includes(type);
  return geography === 'place' || (geography !== '' && !isMunicipal && !has('reference')(mentions, row));
}

export const jurisdiction: Kind = {
  name: 'jurisdiction',
  plural: 'jurisdictions',
  conform: conformJurisdictions,
  resolver: ladderResolver(jurisdictionLadder),
  keyColumns: ['name', 'type', 'state', 'geoid', 'nces_id', 'domain'],
  goldenFields: [
    { name: 'name', columns: ['name'], isValid: isOfficial },
    { name: 'type', columns: ['type'], isValid: isOfficial },
    { name: 'ids', columns: ['geoid', 'fips_code', 'nces_id'], isValid: isOfficial },
    { name: 'county', columns: ['county', 'county_fips'] },
    { name: 'city', columns: ['city', 'zip5'] },
    { name: 'point', columns: ['lat', 'lon'], isValid: isOfficial },
    {
      name: 'website',
      columns: ['website', 'domain'],
      isValid: (mentions, row) => !has('is_hosted')(mentions, row) && !has('is_office')(mentions, row),
    },
    ...plainFields('state', 'wikidata_id'),
  ],
  nameColumn: 'name',
  namesOf: (mentions, row) => Object.values(filledValues(mentions, row, ['name', 'former_name']) ?? {}),
  derive(golden, mentions, members) {
    const all = (column: string) => distinctValues(mentions, members, column);
    golden.name ??=
      golden.domain ?? golden.geoid ?? golden.wikidata_id ?? all('reference').at(0) ?? all('possible_ids')[0];
    golden.name_norm = nameNorm(golden.name as string);
    golden.geoids = all('geoid');
    golden.websites = all('website');
    golden.domains = all('domain');
  },
  foundingKey: (mentions, row) => valueAt(mentions.table, 'register_id', row),
  isStranger: (mentions, before, after) => areStrangers(jurisdictionLadder, mentions, before, after),
  factsOf: (mentions, row) =>
    filledValues(mentions, row, ['typed_name', 'type', 'state', 'website', 'domain', 'is_hosted', 'reference']),
};
