// Scores the name parser on labelled strings: tsx bench/parsing-names.ts names.jsonl [--misses]
// The strings are split by a hash. Only the first half may be looked at, so only its misses are ever listed.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { hash32 } from '../src/normalize/hash.js';
import { NameParser } from '../src/normalize/name/parse.js';
import { words } from '../src/normalize/text.js';

interface Labelled {
  input: string;
  kind: string;
  labels: [token: string, label: string][];
}

const parser = new NameParser();
const letters = (text: string): string => words(text).join('');
const tokensOf = (labels: Labelled['labels'], ...wanted: string[]): string =>
  letters(labels.flatMap(([token, label]) => (wanted.includes(label) ? token : [])).join(' '));

function hasRightType({ input, kind }: Labelled): boolean {
  return parser.parse(input).at(0)?.entity_type === (kind === 'person' ? 'person' : 'organization');
}

/** A couple's labels run on over both people, and so do the parts that they are compared with. */
function hasRightNames({ input, labels }: Labelled): boolean {
  const people = parser.parse(input).filter((party) => party.entity_type === 'person');
  const given = people.map((person) => person.given_name).join(' ');
  const family = [...new Set(people.map((person) => person.family_name))].join(' ');
  return (
    letters(given) === tokensOf(labels, 'GivenName', 'FirstInitial') &&
    letters(family) === tokensOf(labels, 'Surname', 'LastInitial')
  );
}

function share(rows: Labelled[], isRight: (row: Labelled) => boolean, listMisses: boolean): string {
  const misses = rows.filter((row) => !isRight(row));
  if (listMisses)
    for (const { input } of misses)
      console.error(
        input,
        JSON.stringify(parser.parse(input), (_, value: unknown) => value || undefined),
      );
  return `${(100 * (1 - misses.length / rows.length)).toFixed(1)}% of ${rows.length}`;
}

export function scoreNameParsing(path: string, listsMisses = false) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const all = lines.map((line) => JSON.parse(line) as Labelled);
  return ['looked at', 'held out'].map((half, parity) => {
    const rows = all.filter(({ input }) => hash32(input) % 2 === parity);
    const people = rows.filter(({ kind, labels }) => kind === 'person' && labels.length > 1);
    return {
      half,
      'person or organization': share(rows, hasRightType, listsMisses && parity === 0),
      'given and family name': share(people, hasRightNames, listsMisses && parity === 0),
    };
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  console.table(scoreNameParsing(process.argv[2], process.argv.includes('--misses')));
}
