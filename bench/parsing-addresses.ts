// Scores the address parser on labelled strings (datamade/usaddress's labels), each half of a split by hash.
// Usage: tsx bench/parsing-addresses.ts ADDRESSES.jsonl [--errors]
// --errors lists the development half's mistakes. The held-out half's are never shown.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { lexemeOf } from '../src/normalize/address/lexicon.js';
import { parseAddress } from '../src/normalize/address/parse.js';
import { stateCode } from '../src/normalize/address/states.js';
import { hash32 } from '../src/normalize/hash.js';
import { words } from '../src/normalize/text.js';

interface Labelled {
  input: string;
  labels: [token: string, label: string][];
}

/** Both sides in USPS abbreviations, without case, punctuation or spaces. */
const abbreviated = (text: string): string =>
  words(text)
    .map((word) => word.toUpperCase())
    .map((word) => lexemeOf(word).direction || lexemeOf(word).type || word)
    .join('');

const PARTS = [
  { field: 'street_number', label: /^AddressNumber/, comparable: abbreviated },
  { field: 'street_name', label: /^StreetName/, comparable: abbreviated },
  { field: 'city', label: /^PlaceName/, comparable: abbreviated },
  { field: 'state', label: /^StateName/, comparable: (text: string) => stateCode(text) || abbreviated(text) },
  {
    field: 'zip5',
    label: /^ZipCode/,
    comparable: (text: string) => (/\d{1,5}/.exec(text)?.[0] ?? '').padStart(5, '0'),
  },
] as const;

function mistakesIn({ input, labels }: Labelled): string[] {
  const parsed = parseAddress(input);
  return PARTS.flatMap(({ field, label, comparable }) => {
    const expected = labels.flatMap(([token, name]) => (label.test(name) ? [token] : [])).join(' ');
    const found = parsed[field] ?? '';
    return comparable(expected) === comparable(found) ? [] : [`${field}: "${found}", not "${expected}"`];
  });
}

/** For each half, the strings that are right in number, street, city, state and ZIP together. */
export function scoreAddressParsing(path: string) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const cases = lines.map((line) => JSON.parse(line) as Labelled);
  const half = (parity: number) => {
    const own = cases.filter(({ input }) => hash32(input) % 2 === parity);
    const wrong = own.map((each) => [each.input, ...mistakesIn(each)]).filter((found) => found.length > 1);
    return { strings: own.length, right: 1 - wrong.length / own.length, wrong };
  };
  const { strings, right } = half(1);
  return { development: half(0), heldOut: { strings, right } };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const halves = scoreAddressParsing(process.argv[2]);
  if (process.argv.includes('--errors')) for (const found of halves.development.wrong) console.log(found.join('  |  '));
  for (const [name, { strings, right }] of Object.entries(halves)) {
    console.log(`${name}: ${(100 * right).toFixed(1)}% of ${strings} right in number, street, city, state and ZIP`);
  }
}
