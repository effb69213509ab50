import { pipeline } from 'node:stream/promises';
import { readLines } from '../ingest/read/text.js';
import { parseAddress } from '../normalize/address/parse.js';
import { NameParser, type Party } from '../normalize/name/parse.js';
import { blankName } from '../normalize/name/person-name.js';
import { phoneticKeys } from '../normalize/name/phonetic.js';

export interface ParseFlags {
  familyFirst?: boolean;
}

const sounds = (name: string): string[] => [...new Set(Object.values(phoneticKeys(name)))].filter((key) => key !== '');

/** Every line has the same keys. It shows the first party, with any others under `also`. */
function nameLine(input: string, parties: Party[]): object {
  const [first, also] = [parties.at(0), parties.slice(1)];
  const line = { input, ...blankName(), name: '', ...first, entity_type: first?.entity_type ?? 'other' };
  return { ...line, given_phonetic: sounds(line.given_name), family_phonetic: sounds(line.family_name), also };
}

const blankAsNull = (key: string, value: unknown): unknown => (value === '' && key !== 'input' ? null : value);

export async function parseLines(what: 'name' | 'address', texts: string[], flags: ParseFlags): Promise<void> {
  const names = new NameParser(flags.familyFirst ? 'family-first' : undefined);
  const parse = (input: string) =>
    what === 'name' ? nameLine(input, names.parse(input)) : { input, ...parseAddress(input) };
  const parseAll = (lines: string[]) => lines.map((line) => `${JSON.stringify(parse(line), blankAsNull)}\n`).join('');
  async function* output() {
    if (texts.length > 0) yield parseAll(texts);
    else for await (const run of readLines('stdin', process.stdin)) yield parseAll(run.slice(0, -1).split('\n'));
  }
  await pipeline(output, process.stdout, { end: false });
}
