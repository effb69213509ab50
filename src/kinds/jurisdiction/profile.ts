import { differingTrait, type Profile } from '../../linkage/rule-ladder/ladder.js';
import { cityKey } from '../../normalize/address/city-names.js';
import { SEPARATOR } from './conform.js';
import { Level } from './types.js';

export const PROFILE_COLUMNS = [
  ...['register_id', 'possible_ids', 'wikidata_id', 'external_id', 'reference', 'domain', 'is_hosted', 'cores'],
  ...['legal_type', 'levels', 'likely_levels', 'state', 'county_fips', 'city', 'near'],
];

const GEOGRAPHIES = ['county', 'place', 'subdivision', 'school'] as const;

export interface JurisdictionProfile extends Profile {
  traits: Record<`${(typeof GEOGRAPHIES)[number]}_id` | 'state' | 'wikidata_id' | 'county' | 'number', string> & {
    levels: number;
  };
  source: string;
  registerId: string;
  possibleIds: string[];
  externalId: string;
  reference: string;
  /** Empty where the website is a page on somebody else's domain. */
  domain: string;
  /** The main name's words. */
  words: string[];
  /** Its names without spaces, the main one first. */
  names: string[];
  legalType: string;
  likelyLevels: number;
  countyFips: string;
  city: string;
  point?: [lat: number, lon: number];
}

export function profileOf(cells: Record<string, string>, source: string): JurisdictionProfile {
  const cores = cells.cores ? cells.cores.split(SEPARATOR) : [];
  const levels = Number(cells.levels);
  const idOf = (geography: string) => (cells.register_id.startsWith(geography) ? cells.register_id : '');
  const liesInOneCounty = (levels & ~(Level.township | Level.division)) === 0;
  return {
    traits: {
      levels,
      state: cells.state,
      county_id: idOf('county'),
      place_id: idOf('place'),
      // A city that reaches into two counties is a subdivision of each.
      subdivision_id: levels & Level.municipality ? '' : idOf('subdivision'),
      school_id: idOf('school'),
      wikidata_id: cells.wikidata_id,
      county: liesInOneCounty ? cells.county_fips : '',
      number: levels === Level.school ? (cores.at(0)?.match(/\d+/g)?.join(' ') ?? '') : '',
    },
    registered: cells.register_id !== '',
    isReference: cells.reference !== '',
    source,
    registerId: cells.register_id,
    possibleIds: cells.possible_ids ? cells.possible_ids.split(SEPARATOR) : [],
    externalId: cells.external_id,
    reference: cells.reference,
    domain: cells.is_hosted ? '' : cells.domain,
    words: cores.at(0)?.split(' ') ?? [],
    names: [...new Set(cores.map(cityKey))],
    legalType: cells.legal_type,
    likelyLevels: Number(cells.likely_levels),
    countyFips: cells.county_fips,
    city: cells.city,
    point: cells.near ? (cells.near.split(',').map(Number) as [number, number]) : undefined,
  };
}

type Traits = JurisdictionProfile['traits'];
const ID_TRAITS = GEOGRAPHIES.map((geography) => `${geography}_id` as const);

export function conflict(a: Traits, b: Traits): string | undefined {
  const idConflict = differingTrait(a, b, ID_TRAITS);
  if (idConflict || ID_TRAITS.some((id) => a[id] && a[id] === b[id])) return idConflict;
  if ((a.levels & b.levels) === 0) return 'different_type';
  return differingTrait(a, b, ['state', 'wikidata_id', 'county', 'number']);
}
