import { wordList } from './word-list.js';

const NOTHING = new Set(
  wordList(`na nan nil none null undefined unknown unk unkn unspecified unavailable missing blank empty tbd tba nodata
    notavailable notapplicable notgiven notprovided notlisted notknown notspecified notstated notreported nonegiven
    nonelisted noneprovided refused declined withheld redacted`),
);

const NO_EMPLOYER = new Set(
  wordList(`retired retiree ret semiretired self selfemployed selfemp selfemploy selfemployeed selfempl myself me
    unemployed notemployed nonemployed notworking noemployer no homemaker housewife home athome student disabled
    volunteer freelance freelancer independent independentcontractor soleproprietor owner businessowner private
    confidential various other employed same`),
);

const NO_OCCUPATION = new Set(
  wordList('retired retiree ret self selfemployed unemployed notemployed notworking no other various employed'),
);

const NOT_ANSWERED = /^(info(rmation)?req|requested|bestefforts?|declinedto|prefernot)/;
const LONGEST_PLACEHOLDER = 60;

const squeeze = (text: string): string => text.toLowerCase().replace(/[^a-z0-9\u00c0-\u1fff\u2c00-\uffff]+/g, '');
const saysNothing = (key: string): boolean =>
  key === '' || NOTHING.has(key) || /^x{3,}$/.test(key) || NOT_ANSWERED.test(key);

/** True for what people and programs write where they have no value: `N/A`, `unknown`, `--`, `INFORMATION REQUESTED`. */
export const isPlaceholder = (text: string): boolean =>
  text.length <= LONGEST_PLACEHOLDER && saysNothing(squeeze(text));

/** True also for answers that name no employer, such as `RETIRED` and `SELF-EMPLOYED`. */
export function isNoEmployer(text: string): boolean {
  const key = squeeze(text);
  return saysNothing(key) || NO_EMPLOYER.has(key);
}

export function isNoOccupation(text: string): boolean {
  const key = squeeze(text);
  return saysNothing(key) || NO_OCCUPATION.has(key);
}

/** True also for identifiers such as `0` and `999999999`, which are typed to get past a required field. */
export const isNoIdentifier = (text: string): boolean => isPlaceholder(text) || /^(-1|[0.-]+|[9-]{6,})$/.test(text);
