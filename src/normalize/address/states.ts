import { words } from '../text.js';

/** Each USPS code with its name, then the older abbreviations that people still write. */
const STATES = `AL Alabama,Ala|AK Alaska|AZ Arizona,Ariz|AR Arkansas,Ark|CA California,Calif,Cal|CO Colorado,Colo
CT Connecticut,Conn|DE Delaware,Del|DC District of Columbia,Dist of Columbia|FL Florida,Fla|GA Georgia|HI Hawaii
ID Idaho|IL Illinois,Ill|IN Indiana,Ind|IA Iowa|KS Kansas,Kan,Kans|KY Kentucky|LA Louisiana|ME Maine|MD Maryland
MA Massachusetts,Mass|MI Michigan,Mich|MN Minnesota,Minn|MS Mississippi,Miss|MO Missouri|MT Montana,Mont
NE Nebraska,Neb,Nebr|NV Nevada,Nev|NH New Hampshire|NJ New Jersey|NM New Mexico,N Mex|NY New York
NC North Carolina,N Carolina|ND North Dakota,N Dakota,N Dak|OH Ohio|OK Oklahoma,Okla|OR Oregon,Ore,Oreg
PA Pennsylvania,Penn,Penna|RI Rhode Island|SC South Carolina,S Carolina|SD South Dakota,S Dakota,S Dak
TN Tennessee,Tenn|TX Texas,Tex|UT Utah|VT Vermont|VA Virginia|WA Washington,Wash|WV West Virginia,W Virginia,W Va
WI Wisconsin,Wis,Wisc|WY Wyoming,Wyo|PR Puerto Rico|GU Guam|AS American Samoa
VI Virgin Islands,US Virgin Islands,United States Virgin Islands,USVI|FM Federated States of Micronesia
MP Northern Mariana Islands,Commonwealth of the Northern Mariana Islands|MH Marshall Islands|PW Palau
AA Armed Forces Americas|AE Armed Forces Europe|AP Armed Forces Pacific`
  .split(/[|\n]/)
  .map((entry) => ({ code: entry.slice(0, 2), names: entry.slice(3).split(',') }));

const squeezed = (text: string): string => words(text).join('');

const CODES = new Map(STATES.flatMap(({ code, names }) => [code, ...names].map((name) => [squeezed(name), code])));
const NAMES = new Map(STATES.map(({ code, names }) => [code, names[0]]));

export const STATE_CODES = [...NAMES.keys()];

/** The USPS code for `NC`, `N.C.` or `North Carolina`; '' for anything that is no state or territory. */
export const stateCode = (text: string): string => (NAMES.has(text) ? text : (CODES.get(squeezed(text)) ?? ''));

export const stateName = (code: string): string => NAMES.get(code) ?? '';

export const isMilitaryState = (code: string): boolean => code === 'AA' || code === 'AE' || code === 'AP';
