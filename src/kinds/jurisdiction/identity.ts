import { stateCode, stateName } from '../../normalize/address/states.js';
import { readGeoid, stateOfGeoid, type Geoid } from './ids.js';
import { parseJurisdictionName, splitState, type JurisdictionName } from './names.js';
import {
  ANY_LEVEL,
  GENERAL_GOVERNMENT,
  Level,
  levelOf,
  NEW_ENGLAND,
  readType,
  type JurisdictionType,
} from './types.js';

/** What a row says, as typed, of which jurisdiction it is. */
export interface Claims {
  name: string;
  type: string;
  state: string;
  /** A GEOID or FIPS code. */
  code: string;
  ncesId: string;
}

/** What follows from a row's name, type and codes together. */
export interface Identity extends JurisdictionName {
  state: string;
  /** The levels that it could be at, and those among them that are likely. */
  levels: number;
  likelyLevels: number;
  /** The type is the one in its legal name, not a general word from a `type` column. */
  isTypeExact: boolean;
  geoid?: Geoid;
  /** Codes that may be its own, or only those of something around it. */
  possibleGeoids: Geoid[];
  /** The five-digit code of the county that it lies in. */
  countyFips: string;
}

const LOCAL = Level.municipality | Level.township;
const TOWNSHIPS_ARE_MUNICIPAL = new Set(['MI', 'NJ', 'NY', 'PA', 'WI']);
/** County codes from here up are those of independent cities. */
const FIRST_INDEPENDENT_CITY = '510';
const UNITED_STATES = /^(u\.? ?s\.?(a\.?)?|united states( of america| congress)?|(u\.?s\.? )?congress|federal)$/i;

export function identify(claims: Claims): Identity {
  const { name, state: stateInName } = splitState(claims.name);
  const statedType = claims.ncesId ? 'school_district' : readType(claims.type);
  const typedState = claims.state || stateInName;
  const blank = { possibleGeoids: [], countyFips: '', isTypeExact: true };
  const atLevel = (level: number) => ({ levels: level, likelyLevels: level });
  if (UNITED_STATES.test(name)) {
    return { ...blank, ...atLevel(Level.federal), cores: ['UNITED STATES'], type: 'federal', state: '' };
  }

  const parsed = parseJurisdictionName(name, { state: typedState, statedType, hasGeoid: claims.code !== '' });
  const named = typeOf(parsed, statedType, typedState);
  const code: Geoid | undefined = claims.ncesId
    ? { geography: 'school', digits: claims.ncesId }
    : readGeoid(claims.code, named, typedState);
  const isOwn = code !== undefined && isOwnCode(code, named, name !== '');
  const geoid = isOwn ? code : undefined;

  const namedState = stateCode(parsed.cores.at(0) ?? '');
  const isBareState = !named && !geoid && namedState !== '' && (typedState === '' || typedState === namedState);
  const type = geoid ? typeOfGeoid(geoid, named) : isBareState && !typedState ? 'state' : named;
  const state = (code && stateOfGeoid(code.digits)) || typedState || (type === 'state' ? namedState : '');
  if (type === 'state' && state) {
    return { ...blank, ...atLevel(Level.state), cores: [stateName(state).toUpperCase()], type, state, geoid };
  }

  const isTypeExact = type !== undefined && type !== 'municipality' && type === parsed.type;
  const cores = isBareState
    ? [...parsed.cores, stateName(namedState).toUpperCase()]
    : coresOf(parsed, type, geoid !== undefined);
  const { levels, likelyLevels } = levelsOf(type, parsed, state, geoid !== undefined);
  return {
    cores: [...new Set(cores)].filter(Boolean),
    county: parsed.county,
    isOffice: parsed.isOffice,
    isTypeDoubtful: parsed.isTypeDoubtful,
    type,
    state,
    levels,
    likelyLevels,
    isTypeExact,
    geoid,
    possibleGeoids: code && !isOwn && !named ? possibleGeoids(code) : [],
    countyFips: code?.geography === 'subdivision' || code?.geography === 'county' ? code.digits.slice(0, 5) : '',
  };
}

/** A type in the name wins over the `type` column, which in many lists is only a broad class. */
function typeOf(parsed: JurisdictionName, stated: JurisdictionType | undefined, state: string) {
  if (!parsed.type || !stated) return parsed.type ?? stated;
  if (parsed.type === 'county' && stated === 'municipality') return stated;
  if (!parsed.isTypeDoubtful) return parsed.type;
  return levelOf(stated, state) & LOCAL && stated !== 'township' ? parsed.type : stated;
}

/** Lists of cities often give the code of the county or state around each. */
function isOwnCode(
  { geography, digits, isQualified }: Geoid,
  type: JurisdictionType | undefined,
  isNamed: boolean,
): boolean {
  if (isQualified) return true;
  if (geography === 'state') return type === 'state' || (!type && !isNamed);
  if (geography !== 'county') return type ? type !== 'special_district' : isNamed || geography !== 'place';
  if (!type) return !isNamed;
  const isAlaskanBorough = type === 'borough' && stateOfGeoid(digits) === 'AK';
  return type === 'county' || isAlaskanBorough || (type === 'city' && isIndependentCity(digits));
}

const isIndependentCity = (countyFips: string): boolean => countyFips.slice(2) >= FIRST_INDEPENDENT_CITY;

const possibleGeoids = (code: Geoid): Geoid[] =>
  code.geography === 'place' ? [code, { geography: 'school', digits: code.digits }] : [code];

function typeOfGeoid({ geography, digits }: Geoid, named: JurisdictionType | undefined): JurisdictionType {
  if (geography === 'state') return 'state';
  if (geography === 'school') return 'school_district';
  if (geography === 'county') return isIndependentCity(digits) ? 'city' : 'county';
  if (geography === 'place') return !named || named === 'county' || named === 'township' ? 'municipality' : named;
  return !named || named === 'county' ? 'county_subdivision' : named;
}

/** The levels that a row of this type could be at, given how loosely lists use the word. */
function levelsOf(type: JurisdictionType | undefined, name: JurisdictionName, state: string, isRegistered: boolean) {
  if (!type) return { levels: ANY_LEVEL, likelyLevels: GENERAL_GOVERNMENT };
  const level = levelOf(type, state);
  const also = (others: number) => ({ levels: level | others, likelyLevels: level });
  // Massachusetts has cities that are legally named "the Town of", which the Census lists as `Amherst Town city`.
  if (state === 'MA' && name.cores.at(0)?.endsWith(' TOWN')) return { levels: LOCAL, likelyLevels: LOCAL };
  if (isRegistered) return also(type === 'county_subdivision' && !name.type ? LOCAL : 0);
  // In New England towns and cities are equals, and Minnesota's townships are legally towns.
  if (level & LOCAL && type !== 'township' && NEW_ENGLAND.has(state)) return also(LOCAL);
  if (type === 'town' && (state === 'MN' || !name.type)) return also(LOCAL);
  const township = TOWNSHIPS_ARE_MUNICIPAL.has(state) ? Level.township : 0;
  // A municipality that has dissolved lives on as a census designated place.
  if (type === 'municipality') return also(name.type === 'county' ? Level.county : township | Level.community);
  return also(type === 'city' && !name.type && name.isOffice ? township : 0);
}

/** A county also goes by its whole name, and a government that is both city and county goes by that first. */
function coresOf({ cores, type: named }: JurisdictionName, type: JurisdictionType | undefined, isRegistered: boolean) {
  if (named !== 'county') return cores;
  const whole = `${cores[0]} COUNTY`;
  if (type === 'county') return [...cores, whole];
  return isRegistered ? [whole, ...cores.slice(1)] : [whole];
}
