import { words } from '../../normalize/text.js';

/** Levels of government, as bits. A record has each that it could be; two with none in common are never one. */
export const Level = {
  state: 1,
  county: 2,
  municipality: 4,
  township: 8,
  /** A census designated place: a named community with no government. */
  community: 16,
  /** A county subdivision that is drawn for statistics or elections. */
  division: 32,
  school: 64,
  special: 128,
  tribal: 256,
  federal: 512,
} as const;

export const ANY_LEVEL = 1023;
export const GENERAL_GOVERNMENT = Level.state | Level.county | Level.municipality | Level.township;

const LEVEL_OF_TYPE = {
  state: Level.state,
  county: Level.county,
  city: Level.municipality,
  town: Level.municipality,
  village: Level.municipality,
  borough: Level.municipality,
  municipality: Level.municipality,
  township: Level.township,
  cdp: Level.community,
  county_subdivision: Level.division,
  school_district: Level.school,
  special_district: Level.special,
  tribal: Level.tribal,
  federal: Level.federal,
};
export type JurisdictionType = keyof typeof LEVEL_OF_TYPE;

export const NEW_ENGLAND = new Set(['CT', 'MA', 'ME', 'NH', 'RI', 'VT']);

export function levelOf(type: JurisdictionType, state: string): number {
  // Where towns divide up the county, a town and a city or village of one name are neighbours.
  if (type === 'town' && (NEW_ENGLAND.has(state) || state === 'NY' || state === 'WI')) return Level.township;
  return type === 'borough' && state === 'AK' ? Level.county : LEVEL_OF_TYPE[type];
}

const SPELLINGS: [RegExp, JurisdictionType][] = [
  [/school|education|\b(isd|usd|lea)\b/, 'school_district'],
  [/special|interstate|district|authority/, 'special_district'],
  [/\btrib/, 'tribal'],
  [/federal|\bnation/, 'federal'],
  [/subdivision|cousub|\b(mcd|ccd)\b/, 'county_subdivision'],
  [/\bcdp\b|designated|unincorporated/, 'cdp'],
  [/township|\btwp\b|plantation/, 'township'],
  [/\bcity\b|\bcities\b/, 'city'],
  [/\bcount(y|ies)\b|parish|census area|planning region|municipio/, 'county'],
  [/\btowns?\b/, 'town'],
  [/village/, 'village'],
  [/\bboro/, 'borough'],
  [/municipal|\bplace\b/, 'municipality'],
  [/\bstate\b|territory|commonwealth/, 'state'],
];

/** The type that a `type` cell states, however it is worded. */
export function readType(text: string): JurisdictionType | undefined {
  const plain = words(text).join(' ');
  return SPELLINGS.find(([pattern]) => pattern.test(plain))?.[1];
}
