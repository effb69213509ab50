import { editDistance } from '../edit-distance.js';
import { isPlaceholder } from '../placeholders.js';
import { words } from '../text.js';
import { cityKey, spellCity } from './city-names.js';
import { stateCode } from './states.js';
import { cityInfo, stateOfZip, wholeZip, zipInfo } from './zips.js';

export interface CheckedLocality {
  city: string;
  /** The city as the row spelled it, where its ZIP corrected that. */
  written_city: string;
  county: string;
  state: string;
  zip5: string;
}

/** A ZIP serves several towns, so only a slip of the keys or a name cut short is the ZIP's own town misspelt. */
function isMisspelling(written: string, own: string): boolean {
  const most = own.length < 5 ? 0 : own.length < 9 ? 1 : 2;
  return (written.length >= 10 && own.startsWith(written)) || editDistance(written, own, most) <= most;
}

const spelled = (text: string): string => (text === '' || isPlaceholder(text) ? '' : spellCity(text));

/** Checks a US city and state against the ZIP's digits, and fills in what the ZIP or the city implies. */
export function checkLocality(cityText: string, stateText: string, zip: string): CheckedLocality {
  const givenState = stateCode(stateText);
  const zip5 = wholeZip(zip, givenState);
  const info = zipInfo(zip5);
  const state = givenState || stateOfZip(zip5) || asTyped(stateText);
  const own = info?.state === state ? info : undefined;
  // Most rows spell their ZIP's town as the directory does.
  const written = cityText === own?.city ? cityText : spelled(cityText);
  if (own && (written === '' || written === own.city)) {
    return { city: own.city, written_city: '', county: own.county, state, zip5 };
  }
  const known = written ? cityInfo(written, state) : undefined;
  const county = (own ?? known)?.county ?? '';
  if (!known && own && isMisspelling(cityKey(written), cityKey(own.city))) {
    return { city: own.city, written_city: written, county, state, zip5 };
  }
  return { city: known?.city ?? written, written_city: '', county, state, zip5 };
}

const asTyped = (text: string): string => (isPlaceholder(text) ? '' : words(text).join(' ').toUpperCase());

/** Outside the US nothing is checked or filled in. Only case, accents and punctuation are set aside. */
export const foreignLocality = (city: string, state: string, postalCode: string): CheckedLocality => ({
  city: asTyped(city),
  written_city: '',
  county: '',
  state: asTyped(state),
  zip5: asTyped(postalCode).replaceAll(' ', ''),
});

/** `Wake County` is `WAKE`, as the ZIP directory has it. */
export const spellCounty = (text: string): string => asTyped(text).replace(/ (?:COUNTY|PARISH|CO)$/, '');
