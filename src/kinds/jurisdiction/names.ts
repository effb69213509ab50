import { spellCity } from '../../normalize/address/city-names.js';
import { stateCode, stateName } from '../../normalize/address/states.js';
import { editDistance } from '../../normalize/edit-distance.js';
import { schoolCores, SCHOOL_NAME } from './school-names.js';
import { readType, type JurisdictionType } from './types.js';

export interface NameContext {
  state: string;
  /** What the `type` column says. */
  statedType?: JurisdictionType;
  hasGeoid: boolean;
}

export interface JurisdictionName {
  /** The name without its type, in upper case: the likeliest reading first, then others that it may go by. */
  cores: string[];
  /** The type that the name itself states. */
  type?: JurisdictionType;
  /** The type rests on a last word that may be part of the name, as in `Kansas City`. */
  isTypeDoubtful?: boolean;
  /** It names an office of some government, and not the government. */
  isOffice?: boolean;
  /** A county that is named after it: `Clay Township, Hamilton County`. */
  county?: string;
}

/** The Census Bureau ends a name with its legal description, in lower case. */
const CENSUS_DESCRIPTION =
  '(?:charter )?township|city(?: and borough)?|town|village|borough|municipality|plantation|corporation|CDP|CCD|UT|' +
  'comunidad|zona urbana|barrio(?:-pueblo)?|precinct|census subarea|urban county|' +
  '(?:unified|consolidated|metro|metropolitan) government';
const CENSUS_NAME = new RegExp(`^(.+?) (${CENSUS_DESCRIPTION})$`);
const CENSUS_NAME_IN_ANY_CASE = new RegExp(CENSUS_NAME, 'i');

const CONSOLIDATED_NAME = /^(.+[-/].+?) (urban county|metro|metropolitan|unified|consolidated) government$/i;

const OFFICE =
  'GOVERNMENT|GOVT|OFFICE|DEPARTMENT|DEPT|DIVISION|BUREAU|BOARD|COUNCIL|COMMISSION(?:ERS?)?|SUPERVISORS?|CLERKS?|' +
  'MAYORS?|ADMINISTRATION|POLICE|PD|SHERIFFS?|FIRE|EMERGENCY|COURTS?|MUNICIPAL|PUBLIC|LIBRARY|UTILIT(?:Y|IES)|WATER|' +
  'ELECTIONS?|ASSESSORS?|AUDITORS?|TREASURERS?|RECORDERS?|ATTORNEYS?|CITY HALL|TOWN HALL|INFORMATION|IT|CORPORATION|CORP|INC|' +
  'OFFICES|PARKS|RECREATION|ECONOMIC|HUMAN|HEALTH|RETIREMENT|COMMON|COLLECTOR|APPRAISER|CONSTABLES?|TRUSTEES|WATERWORKS';
const ANY_OFFICE = new RegExp(`\\b(?:${OFFICE})\\b`);
const OFFICE_AFTER = new RegExp(` (?:${OFFICE})\\b.*`);
const OFFICE_WITHOUT_A_PLACE = new RegExp(`^(?:THE )?(?:${OFFICE})\\b.* (?:COUNTY|PARISH) `);
/** What comes before the government's own name in `Supervisor of Elections Marion County`. */
const OFFICE_OF = new RegExp(
  `^(?!.*\\b(?:COUNTY|TOWNSHIP) (?!COMMISSIONERS|OF)).*\\b(?:${OFFICE}) (?:OF |FOR )?(?:THE )?(?=.+ (?:COUNTY|PARISH|TOWNSHIP)\\b|(?:CITY|TOWN|VILLAGE|BOROUGH|TOWNSHIP|COUNTY) OF )`,
);
const OFFICE_FIRST = new RegExp(`^(?:${OFFICE}|CITY|TOWN|COUNTY|CIRCUIT|SUPERIOR)\\b`);
const TYPE_FIRST =
  /^(?:THE |INC |INCORPORATED |CHARTER )*(CITY AND COUNTY|CITY AND BOROUGH|CITY|TOWNE?|VILLAGE|BOROUGH|TOWNSHIP|MUNICIPALITY|COUNTY|PARISH|MUNICIPIO|STATE|COMMONWEALTH) (?:OF|DE(?<=MUNICIPIO DE)) (.+)/;
const TYPE_AFTER =
  /^(.+?) (?:CHARTER |CITY AND )?(TOWNSHIP|BOROUGH|COUNTY|PARISH|CENSUS AREA|PLANNING REGION|MUNICIPIO|MUNICIPALITY|PLANTATION|CDP)\b(?: OF (.+ COUNTY))?/;
const DOUBTFUL_TYPE_LAST = /^(.+) (CITY|TOWN|VILLAGE)$/;
const SPECIAL_NAME = /. (?:DISTRICT(?! (?:ATTORNEY|CLERK|COURT|OF COLUMBIA))|AUTHORITY)\b/;
const TYPED_WHOLE = new Set<string | undefined>(['special_district', 'tribal', 'federal']);
const SHORT_FORMS: Partial<Record<string, string>> = { CO: 'COUNTY', CNTY: 'COUNTY', BORO: 'BOROUGH' };

const spell = (text: string): string =>
  spellCity(text.replaceAll('&', ' and ')).replace(
    /(?<= )(?:CO|CNTY|BORO)\b|^BORO\b/g,
    (word) => SHORT_FORMS[word] ?? word,
  );

const MISSPELT_OFTEN = ['SCHOOL', 'SCHOOLS', 'DISTRICT', 'TOWNSHIP', 'PUBLIC', 'INDEPENDENT'];

/** Mends `Scool Distrct`. Type words are not compared, so a slip in one would otherwise pass for part of the name. */
const mendTypeWords = (name: string): string =>
  name.replace(/(?<= )[a-z]{5,12}\b/gi, (word) => {
    const upper = word.toUpperCase();
    if (MISSPELT_OFTEN.includes(upper)) return word;
    return MISSPELT_OFTEN.find((meant) => editDistance(upper, meant, 1) <= 1) ?? word;
  });

/** True for `Board of Elections` and `City Clerk`. */
export const namesNoPlace = (core: string): boolean => OFFICE_FIRST.test(core);

/** Splits `Springfield, IL` or `Springfield (Illinois)` into its name and state. */
export function splitState(text: string): { name: string; state: string } {
  const parts = /^(.+)(?:, ?| \()([a-z. ]+)\)?$/i.exec(text);
  const state = parts ? stateCode(parts[2]) : '';
  return { name: parts && state ? parts[1].trim() : text, state };
}

export function parseJurisdictionName(text: string, context: NameContext): JurisdictionName {
  const { statedType, state, hasGeoid } = context;
  const name = (hasGeoid ? text : mendTypeWords(text))
    .replace(/ \(balance\)$/i, '')
    .replace(/^(.+), ?([a-z ]+ of)$/i, '$2 $1');
  const whole = spell(name).replace(/^THE /, '');
  if (statedType === 'school_district' || (SCHOOL_NAME.test(whole) && !(hasGeoid && CENSUS_NAME.test(name)))) {
    return { cores: schoolCores(spell(name.replace(/\(\d+\)/, ''))), type: 'school_district' };
  }
  if (TYPED_WHOLE.has(statedType)) return { cores: [whole], type: statedType };

  const isOneCase = name === name.toUpperCase() || name === name.toLowerCase();
  const census =
    (isOneCase ? hasGeoid && CENSUS_NAME_IN_ANY_CASE.exec(name) : CENSUS_NAME.exec(name)) ||
    CONSOLIDATED_NAME.exec(name);
  if (census) return censusName(census[1], census[2]);
  if (SPECIAL_NAME.test(whole) && !hasGeoid) return { cores: [whole], type: 'special_district' };

  const clauses = name.split(/[,(|:]| [-–—/] ?|- /).map((clause) => parseClause(spell(clause), state));
  const named = clauses.filter((clause) => clause.cores[0]);
  const chosen = (named.at(0)?.isOffice && named.find((clause) => clause.type)) || named.at(0) || { cores: [] };
  const county = chosen.county ?? named.find((clause) => clause !== chosen && clause.type === 'county')?.cores[0];
  const stem = hasGeoid && /^(.+?)[-/].* (?:County|Bow)$/.exec(name);
  return { ...chosen, county, cores: stem ? [...chosen.cores, spell(stem[1])] : chosen.cores };
}

/** `San Buenaventura (Ventura) city` has two names, and `Nashville-Davidson metropolitan government` goes by the first. */
function censusName(stem: string, description: string): JurisdictionName {
  const isConsolidated = /urban county|metro|unified|consolidated/i.test(description);
  const names = stem.split(/ \(|\)|, /).filter(Boolean);
  const cores = [...names, ...(isConsolidated ? stem.split(/[-/]/).slice(0, 1) : [])].map(spell);
  const isCommunity = /comunidad|urbana/i.test(description);
  const isDivision = /^ut$|barrio|precinct|subarea/i.test(description);
  const type = isCommunity
    ? 'cdp'
    : isDivision
      ? 'county_subdivision'
      : isConsolidated
        ? undefined
        : readType(description);
  const withoutFirstType = TYPE_FIRST.exec(cores[0])?.slice(2) ?? [];
  return { cores: [...cores, ...withoutFirstType, ...withoutLastType(cores[0])], type: type ?? 'municipality' };
}

/** `Boise City` is also called Boise. */
const withoutLastType = (core: string): string[] => DOUBTFUL_TYPE_LAST.exec(core)?.slice(1, 2) ?? [];

function parseClause(spelled: string, state: string): JurisdictionName {
  const clause = spelled.replace(OFFICE_OF, '');
  const typeFirst = TYPE_FIRST.exec(clause);
  if (typeFirst) {
    const type = typeFirst[1].includes(' AND ') ? 'municipality' : (readType(typeFirst[1]) ?? 'town');
    const inCounty = type === 'county' ? null : /^(.+) (\S+) COUNTY\b/.exec(typeFirst[2]);
    const core = (inCounty?.[1] ?? typeFirst[2].replace(/ (?:COUNTY|PARISH)\b.*/, '')).replace(
      /^THE (?=VILLAGE OF)/,
      '',
    );
    const cores = readings(core, state);
    return {
      cores: [...cores, ...withoutLastType(core), `${typeFirst[1]} OF ${core}`, `${core} ${typeFirst[1]}`],
      type,
      county: inCounty?.[2],
      isOffice: OFFICE_AFTER.test(core),
    };
  }
  const typeAfter = TYPE_AFTER.exec(clause.replace(/^THE /, ''));
  if (typeAfter && !OFFICE_WITHOUT_A_PLACE.test(clause)) {
    const county = typeAfter.at(3)?.replace(/ COUNTY$/, '');
    return {
      cores: [typeAfter[1], ...readings(typeAfter[1], state).slice(1)],
      type: readType(typeAfter[2]),
      county,
      isOffice: ANY_OFFICE.test(spelled),
    };
  }
  const cores = [...readings(clause, state), clause.replace(/^THE /, '')];
  const isOffice = ANY_OFFICE.test(clause);
  const doubtful = cores.map((core) => DOUBTFUL_TYPE_LAST.exec(core)).find(Boolean);
  if (!doubtful) return { cores, isOffice };
  return { cores: [...cores, doubtful[1]], type: readType(doubtful[2]), isTypeDoubtful: true, isOffice };
}

/** A name as it stands, then without an office or its own state after it. */
function readings(core: string, state: string): string[] {
  const withoutOffice = core.replace(OFFICE_AFTER, '');
  const ownState = [state, stateName(state).toUpperCase()].find((name) => name && withoutOffice.endsWith(` ${name}`));
  return [core, withoutOffice, ownState ? withoutOffice.slice(0, -ownState.length - 1) : withoutOffice];
}
