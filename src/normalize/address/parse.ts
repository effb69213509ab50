import { isPlaceholder } from '../placeholders.js';
import { matchKey } from './key.js';
import { readLine, type Line } from './line.js';
import { readLocality, type Locality } from './locality.js';
import { stateCode } from './states.js';
import { readStreet } from './streets.js';
import { isCareOf, tokenize, type Token } from './tokens.js';
import { canonicalCity, splitZip, wholeZip } from './zips.js';

const NO_ADDRESS =
  /^(?:SAME(?: AS ABOVE)?|HOMELESS|TRANSIENT|GENERAL DELIVERY|CONFIDENTIAL|PROTECTED|REMOVED|REDACTED|PRIVATE|VACANT(?: LAND| LOT)?|(?:NO|UNKNOWN) (?:STREET )?(?:ADDRESS|SITUS|STREET)|ADDRESS .*|UNASSIGNED|X+|[\d ,]*)$/;

/** A line with no street or box can still name a place, such as `STATE CAPITOL`; that name then stands as its street. */
export function streetOrLandmark({ canonical_street, po_box, extra }: Line): string {
  if (canonical_street || po_box) return canonical_street;
  return isCareOf(extra) || NO_ADDRESS.test(extra) || isPlaceholder(extra) ? '' : readStreet(tokenize(extra)).canonical;
}

const NO_LOCALITY: Omit<Locality, 'start'> = { city: '', state: '', zip: '', extra: '' };

interface Reading {
  line: Line;
  locality: typeof NO_LOCALITY;
}

/** How much of an address a text may hold. */
type Extent = 'whole' | 'line' | 'foreign';

/** A street line can still end in a city and state, or a state and ZIP, which its row gives again. */
function mayEndInLocality(tokens: readonly Token[]): boolean {
  if (tokens.length < 4) return false;
  const last = tokens[tokens.length - 1];
  if (last.hasDigit) return last.text.length >= 5;
  return !last.is.type && !last.is.direction && tokens.some((token) => token.afterBreak) && stateCode(last.text) !== '';
}

/** Reads the main text of an address, and then `more`: a second line or a unit, which holds no city. */
function readAddress(text: string, extent: Extent, more = ''): Reading {
  let tokens = tokenize(text);
  let locality = NO_LOCALITY;
  if (extent === 'whole' || (extent === 'line' && mayEndInLocality(tokens))) {
    const found = readLocality(tokens);
    if (extent === 'whole' || found.state) [tokens, locality] = [tokens.slice(0, found.start), found];
  }
  return { line: readLine(more ? tokens.concat(tokenize(`,${more}`)) : tokens), locality };
}

const BEGINS_WITH_NUMBER = /^[1-9]\d* /;
const filled = (text: string): string =>
  text === '' || (!BEGINS_WITH_NUMBER.test(text) && isPlaceholder(text)) ? '' : text;

/** Reads an address that a file gives in columns. Some files repeat the house number in the street line. */
export function readFields(number: string, address: string, address2: string, unit: string, extent: Extent): Reading {
  let first = filled(address);
  let second = filled(address2);
  const house = filled(number);
  if (house && first && !first.startsWith(`${house} `)) first = `${house} ${first}`;
  // With no city or ZIP in a column, the second line may be the last line of the envelope.
  if (second && (first === '' || (extent === 'whole' && readLocality(tokenize(second)).state))) {
    [first, second] = [`${first},${second}`, ''];
  }
  if (second && /^[A-Z]{1,2}$/i.test(second)) second = unitPhrase(second);
  return readAddress(first, extent, filled(unit) ? `${second},${unitPhrase(unit)}` : second);
}

/** Whatever stands in a unit column is a unit. */
const unitPhrase = (unit: string): string => (tokenize(unit).some(({ is }) => is.designator) ? unit : `# ${unit}`);

/** What `namesake parse address` prints. A missing part is null. */
export type ParsedAddress = Record<
  | 'street_number'
  | 'street_name'
  | 'unit'
  | 'unit_label'
  | 'po_box'
  | 'city'
  | 'state'
  | 'zip5'
  | 'zip4'
  | 'extra'
  | 'match_key',
  string | null
>;

/** Parses a whole address. Its words are abbreviated but not corrected; only `match_key` is in canonical spelling. */
export function parseAddress(text: string): ParsedAddress {
  const { line, locality } = readAddress(text, 'whole');
  const { city, state } = locality;
  const digits = splitZip(locality.zip);
  const zip5 = wholeZip(digits?.zip ?? '', state);
  const key = matchKey({
    street_number: line.canonical_number,
    street_name: streetOrLandmark(line),
    unit: line.unit,
    po_box: line.po_box,
    city: canonicalCity(city, state),
    state,
    zip5,
  });
  return {
    street_number: line.street_number || null,
    street_name: line.street_name || null,
    unit: line.unit || null,
    unit_label: line.unit_label || null,
    po_box: line.po_box || null,
    city: city || null,
    state: state || null,
    zip5: zip5 || null,
    zip4: (zip5 && digits?.zip4) || null,
    extra: [line.extra, zip5 ? '' : locality.zip, locality.extra].filter(Boolean).join(', ') || null,
    match_key: key || null,
  };
}
