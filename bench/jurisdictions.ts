import { execFile } from 'node:child_process';
import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { packagePath } from '../src/package.js';

type Row = Record<string, string>;

export interface JurisdictionFigures {
  /** Matched means joined to a gazetteer row; right, to that of its own GEOID and to no other place's. */
  cityWebsites: { rows: number; matched: number; precision: number };
  dotgov: { rows: number; matched: number };
  /** Each district's name and state, without its id, against the list itself. */
  nces: { rows: number; matched: number; precision: number };
}

/** A file of the directory, and its preset. */
type Register = [path: string, preset: string];

const GAZETTEERS = ['census-places', 'census-counties', 'census-county-subdivisions'];

const parseCsv = (text: string): Row[] => Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;

/** Runs `namesake dedupe` on the rows and the registers, and gives the register rows that each row was joined to. */
async function registerRowsOf(rows: Row[], config: object, registers: Register[]): Promise<Row[][]> {
  const directory = await mkdtemp(join(tmpdir(), 'namesake-bench-'));
  try {
    const [list, out] = [join(directory, 'list.csv'), join(directory, 'out.csv')];
    await writeFile(list, Papa.unparse(rows.map((row, at) => ({ row_number: at, ...row }))));
    await writeFile(
      join(directory, 'list.source.json'),
      JSON.stringify({ kind: 'jurisdiction', key: 'row_number', ...config }),
    );
    const copies = registers.map(([path]) => join(directory, basename(path)));
    for (const [at, [path, preset]] of registers.entries()) {
      await copyFile(path, copies[at]);
      await writeFile(join(directory, `${basename(path).split('.')[0]}.source.json`), JSON.stringify({ preset }));
    }
    await promisify(execFile)(process.execPath, [
      packagePath('dist/src/cli/main.js'),
      'dedupe',
      ...copies,
      list,
      '--out',
      out,
    ]);

    const listed = new Map<string, Row[]>();
    const idOfRow: string[] = [];
    for (const row of parseCsv(await readFile(out, 'utf8'))) {
      if (row.source === 'list') idOfRow[Number(row.source_pk)] = row.resolved_id;
      else listed.set(row.resolved_id, [...(listed.get(row.resolved_id) ?? []), row]);
    }
    return rows.map((_, at) => listed.get(idOfRow[at]) ?? []);
  } finally {
    await rm(directory, { recursive: true });
  }
}

function score(found: Row[][], source: string, truthOf: (at: number) => string) {
  const matched = found.filter((rows) => rows.length > 0).length;
  const keysOf = (rows: Row[]) => rows.filter((row) => row.source === source).map((row) => row.source_pk);
  const right = found.filter((rows, at) => keysOf(rows).join() === truthOf(at)).length;
  return { rows: found.length, matched: matched / found.length, precision: right / matched };
}

/** Measures the built CLI on a directory that has the gazetteers, city-websites, dotgov-domains and nces-districts. */
export async function benchJurisdictions(directory: string): Promise<JurisdictionFigures> {
  const read = async (name: string) =>
    parseCsv(gunzipSync(await readFile(join(directory, `${name}.csv.gz`))).toString());
  const gazetteers = GAZETTEERS.map((name): Register => [join(directory, `${name}.txt.gz`), 'census-gazetteer']);
  const without = (column: string) => (row: Row) =>
    Object.fromEntries(Object.entries(row).filter(([name]) => name !== column));

  const cities = await read('city-websites');
  const foundCities = await registerRowsOf(
    cities.map(without('GEOID')),
    { constants: { type: 'municipality' } },
    gazetteers,
  );
  const domains = await read('dotgov-domains');
  const foundDomains = await registerRowsOf(domains, { preset: 'dotgov' }, gazetteers);
  const local = foundDomains.filter((_, at) => /^(City|County)\b/.test(domains[at]['Domain type']));
  const districts = await read('nces-districts');
  const foundDistricts = await registerRowsOf(
    districts.map(without('LEAID')),
    { columns: { name: 'LEA_NAME' }, constants: { type: 'school district' } },
    [[join(directory, 'nces-districts.csv.gz'), 'nces']],
  );
  return {
    cityWebsites: score(foundCities, 'census-places', (at) => cities[at].GEOID.slice(-7)),
    dotgov: { rows: local.length, matched: local.filter((rows) => rows.length > 0).length / local.length },
    nces: score(foundDistricts, 'nces-districts', (at) => districts[at].LEAID),
  };
}
