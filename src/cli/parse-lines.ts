import { pipeline } from 'node:stream/promises';
import { readLines } from '../ingest/read/text.js';
import { parseAddress } from '../normalize/address/parse.js';
import { NameParser, type Party } from '../normalize/name/parse.js';
import { blankName } from '../normalize/name/person-name.js';

export interface ParseFlags {
  familyFirst?: boolean;
}

/** Every line has the same keys. It shows the first party, with any others under `also`. */
function nameLine(input: string, parties: Party[]): object {
  const [first, also] = [parties.at(0), parties.slice(1)];
  return { input, ...blankName(), name: '', ...first, entity_type: first?.entity_type ?? 'other', also };
}

export async function parseLines(what: 'name' | 'address', texts: string[], flags: ParseFlags): Promise<void> {
  const names = new NameParser(flags.familyFirst ? 'family-first' : undefined);
  const parse = (input: string) =>
    what === 'name' ? nameLine(input, names.parse(input)) : { input, ...parseAddress(input) };
  const parseAll = (lines: string[]) => lines.map((line) => `${JSON.stringify(parse(line))}\n`).join('');
  async function* output() {
    if (texts.length > 0) yield parseAll(texts);
    else for await (const run of readLines('stdin', process.stdin)) yield parseAll(run.slice(0, -1).split('\n'));
  }
  await pipeline(output, process.stdout, { end: false });
}
