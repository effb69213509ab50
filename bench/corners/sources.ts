import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { Dice } from '../../src/demo/world.js';
import { sourceFiles, type Workbench } from '../workbench.js';
import { inventBills, inventMinutes, type Row } from './legislation.js';

export interface Size {
  /** Records of the civic set. */
  records: number;
  /** The share that is taken of every other source. */
  share: number;
}

export const SMALL_SIZE: Size = { records: 5000, share: 0.02 };

const BILLS = 100_000;
const MINUTES = 100_000;
const STAFF = 5000;
const CONTRIBUTIONS = 500_000;

/** Every so many bills, one has a cell too many. */
const REJECT_EVERY = 50;

const PUBLIC_FILES = {
  'census-places.txt': { preset: 'census-gazetteer' },
  'census-counties.txt': { preset: 'census-gazetteer' },
  'census-county-subdivisions.txt': { preset: 'census-gazetteer' },
  'city-websites.csv': { kind: 'jurisdiction', constants: { type: 'municipality' } },
  'dotgov-domains.csv': { preset: 'dotgov' },
  'irs-eo-bmf.csv': { preset: 'irs-bmf' },
  'openstates-legislators.csv': { preset: 'openstates' },
};

export const parseRows = (text: string): Row[] => Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;

/** People who all work for one organization, at its address. */
const inventStaff = (dice: Dice, count: number, people: Row[], employer: Row): Row[] =>
  Array.from({ length: count }, (_, at) => ({
    id: `${at}`,
    first_name: dice.pick(people).given_name,
    last_name: dice.pick(people).family_name,
    organization: employer.NAME,
    ein: employer.EIN,
    address: '1 Market Square',
    city: employer.CITY,
    state: employer.STATE,
    zip: employer.ZIP,
  }));

/** Writes sources of all six kinds, each with its config, and gives their files with those of the civic set. */
export async function writeSources(bench: Workbench, { records, share }: Size): Promise<string[]> {
  const directory = join(bench.scratch, `corners-${records}`);
  await mkdir(directory, { recursive: true });
  const files = await sourceFiles(await bench.civicSet(records));
  const write = async (name: string, config: object, text: string) => {
    await writeFile(join(directory, `${name.split('.')[0]}.source.json`), JSON.stringify(config));
    await writeFile(join(directory, name), text);
    files.push(join(directory, name));
  };

  const tables = {} as Record<keyof typeof PUBLIC_FILES, Row[]>;
  for (const name of Object.keys(PUBLIC_FILES) as (keyof typeof PUBLIC_FILES)[]) {
    const whole = parseRows(gunzipSync(await readFile(join(bench.yardsticks, 'data/native', `${name}.gz`))).toString());
    tables[name] = whole.filter((_, at) => at % Math.round(1 / share) === 0);
    await write(name, PUBLIC_FILES[name], Papa.unparse(tables[name]));
  }

  const dice = new Dice(bench.seed);
  const [legislators, nonprofits] = [tables['openstates-legislators.csv'], tables['irs-eo-bmf.csv']];
  const states = [...new Set(legislators.map(({ state }) => state))];
  const bills = Papa.unparse(inventBills(dice, share * BILLS, states), { newline: '\n' }).split('\n');
  const minutes = inventMinutes(dice, share * MINUTES, {
    cities: tables['city-websites.csv'],
    legislators,
    nonprofits,
  });
  const staff = inventStaff(dice, share * STAFF, legislators, nonprofits[0]);
  const spoilt = bills.map((line, at) => (at % REJECT_EVERY === REJECT_EVERY - 1 ? `${line},stray` : line));
  await write('bills.csv', { kind: 'bill', trust: 0.9 }, spoilt.join('\n'));
  await write('minutes.csv', { kind: 'meeting', preset: 'ai-extraction' }, Papa.unparse(minutes));
  await write('staff.csv', { kind: 'person' }, Papa.unparse(staff));

  const gifts = await bench.yardstick(
    'contributions.mjs',
    await bench.civicSet(SMALL_SIZE.records),
    `${share * CONTRIBUTIONS}`,
  );
  await write('contributions.txt', { preset: 'fec-itcont' }, gifts.stdout);
  return files;
}
