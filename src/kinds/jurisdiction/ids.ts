import type { JurisdictionType } from './types.js';

const STATE_FIPS = `AL01 AK02 AZ04 AR05 CA06 CO08 CT09 DE10 DC11 FL12 GA13 HI15 ID16 IL17 IN18 IA19 KS20 KY21 LA22 ME23
  MD24 MA25 MI26 MN27 MS28 MO29 MT30 NE31 NV32 NH33 NJ34 NM35 NY36 NC37 ND38 OH39 OK40 OR41 PA42 RI44 SC45 SD46 TN47
  TX48 UT49 VT50 VA51 WA53 WV54 WI55 WY56 AS60 GU66 MP69 PR72 VI78`.split(/\s+/);
const FIPS_BY_STATE = new Map(STATE_FIPS.map((entry) => [entry.slice(0, 2), entry.slice(2)]));
const STATE_BY_FIPS = new Map(STATE_FIPS.map((entry) => [entry.slice(2), entry.slice(0, 2)]));

export const stateFips = (state: string): string => FIPS_BY_STATE.get(state) ?? '';
export const stateOfGeoid = (geoid: string): string => STATE_BY_FIPS.get(geoid.slice(0, 2)) ?? '';

const WIDTHS = { state: 2, county: 5, place: 7, school: 7, subdivision: 10 };

/** GEOIDs of different geographies can have the same digits. A school district's is its NCES id. */
export type Geography = keyof typeof WIDTHS;

export interface Geoid {
  geography: Geography;
  digits: string;
  /** It was written with its summary level, as in `1600000US0644000`. */
  isQualified?: boolean;
}

const SUMMARY_LEVELS: Partial<Record<string, Geography>> = {
  '040': 'state',
  '050': 'county',
  '060': 'subdivision',
  '160': 'place',
  '950': 'school',
  '960': 'school',
  '970': 'school',
};

/** The digits of a code, also as a spreadsheet leaves them (`="06037"`, `6037.0`) or with a dash (`06-44000`). */
const digitsOf = (text: string): string => /^\d+$/.exec(text.replace(/^['="]+|"$|\.0+$|[- ]/g, ''))?.[0] ?? '';

const padded = (geography: Geography, digits: string): Geoid => ({
  geography,
  digits: digits.padStart(WIDTHS[geography], '0'),
});

export function readNcesId(text: string): string {
  const digits = digitsOf(text);
  return /^\d{6,7}$/.test(digits) && Number(digits) > 0 ? padded('school', digits).digits : '';
}

/** Reads a GEOID or FIPS code. Its length, the row's type and the row's state say what it is the code of. */
export function readGeoid(text: string, type: JurisdictionType | undefined, state: string): Geoid | undefined {
  const qualified = /^(\d{3})\w{2,4}US(\d+)$/i.exec(text);
  const digits = qualified?.[2] ?? digitsOf(text);
  if (/^(0*|9{5,})$/.test(digits)) return undefined;
  if (qualified) {
    const geography = SUMMARY_LEVELS[qualified[1]];
    return geography && { ...padded(geography, digits), isQualified: true };
  }
  const geoid = digits.length > 5 ? longGeoid(digits, type) : shortGeoid(digits, type, stateFips(state));
  return geoid && (geoid.geography === 'school' || stateOfGeoid(geoid.digits)) ? geoid : undefined;
}

function longGeoid(digits: string, type: JurisdictionType | undefined): Geoid | undefined {
  if (digits.length <= WIDTHS.place) return padded(type === 'school_district' ? 'school' : 'place', digits);
  return digits.length === 9 || digits.length === 10 ? padded('subdivision', digits) : undefined;
}

/** Up to five digits: a state, a county with or without its state, or a place without its state. */
function shortGeoid(digits: string, type: JurisdictionType | undefined, fips: string): Geoid | undefined {
  const isState = digits.length <= 2 && (fips === '' || Number(digits) === Number(fips));
  if (isState && type !== 'county') return padded('state', digits);
  if (digits.length <= 3) return fips ? padded('county', fips + digits.padStart(3, '0')) : undefined;
  const code = digits.padStart(5, '0');
  if (code.startsWith(fips)) return padded('county', code);
  return type && type !== 'county' && type !== 'school_district' ? padded('place', fips + code) : undefined;
}

const OCD_TYPES: Partial<Record<string, string>> = { place: 'municipality', parish: 'county' };

/** What an Open Civic Data id such as `ocd-division/country:us/state:nc/place:cary` spells out. */
export function readOcdId(text: string): { name: string; type: string; state: string } | undefined {
  if (!/^ocd-(division|jurisdiction)\/country:us\b/i.test(text)) return undefined;
  const [region, ...inner] = [...text.toLowerCase().matchAll(/\/(\w+):([^/]+)/g)].slice(1);
  if (!(region as RegExpExecArray | undefined)) return { name: 'United States', type: 'federal', state: '' };
  const state = region[2].toUpperCase();
  const last = inner.at(-1);
  if (!last) return { name: state, type: 'state', state };
  const name = last[2].replaceAll('_', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return { name, type: OCD_TYPES[last[1]] ?? last[1], state };
}
