import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Papa from 'papaparse';
import type { Database } from '../src/db/database.js';
import { benchAddressMap, benchAddressSearch } from './addresses.js';
import { latencyOf } from './latency.js';
import { benchNames } from './names.js';
import { withServer, type Served } from './server.js';
import { round, settle, show, sourceFiles, type Workbench } from './workbench.js';

const NEW_ROWS = 1000;
const MATCHED_ROWS = 6000;

/** Takes the last donors out of a set, to be new to the run that has the rest. */
async function holdBack(bench: Workbench, set: string) {
  const [header, ...lines] = (await readFile(join(set, 'donors.csv'), 'utf8')).trimEnd().split('\n');
  const write = async (name: string, rows: string[]) => {
    await writeFile(join(bench.scratch, name), `${[header, ...rows].join('\n')}\n`);
    return join(bench.scratch, name);
  };
  await writeFile(join(bench.scratch, 'donors.source.json'), await readFile(join(set, 'donors.source.json')));
  const others = (await sourceFiles(set)).filter((file) => basename(file) !== 'donors.csv');
  return {
    files: [...others, await write('donors.csv', lines.slice(0, -NEW_ROWS))],
    later: await write('later.csv', lines.slice(-NEW_ROWS)),
    list: await write('list.csv', lines.slice(-MATCHED_ROWS)),
  };
}

/** From an empty database to a served one, then everything that is asked of it. */
export async function benchPipeline(bench: Workbench, records: number): Promise<void> {
  const set = await bench.civicSet(records);
  const { files, later, list } = await holdBack(bench, set);
  const splink = await bench.splink(set, join(bench.scratch, 'splink.csv'), [0.3]);
  await bench.withDatabase(async (database) => {
    const step = async (...args: string[]) => {
      const { seconds, megabytes } = await bench.namesake(args, database);
      return { seconds, megabytes };
    };
    const [imported, run] = [await step('import', ...files), await step('run')];
    const seconds = round(imported.seconds + run.seconds);
    show(`From empty, ${records} records`, {
      import: imported,
      run,
      both: { seconds, 'times Splink': round(seconds / splink.seconds) },
      Splink: { seconds: splink.seconds, megabytes: splink.megabytes },
      database: { megabytes: await databaseMegabytes(database) },
    });
    await settle(database);

    await withServer(bench.scratch, database, async (served) => {
      await benchSearch(bench, served, set);
      await benchMatching(served, list);
      const added = [await step('import', later, '--source', 'donors', '--append'), await step('run')];
      const took = round(added[0].seconds + added[1].seconds);
      show(`${NEW_ROWS} new rows, until they are served`, {
        import: added[0],
        run: added[1],
        both: { seconds: took, '% of the first run': round((100 * took) / run.seconds, 1) },
      });
      show('Searching during a full run', [await searchDuring(served, step('run', '--full'))]);
    });
  });
}

export async function databaseMegabytes({ pool }: Database): Promise<number> {
  const { rows } = await pool.query<{ size: number }>(
    'select (pg_database_size(current_database()) >> 20)::int as size',
  );
  return rows[0].size;
}

async function benchSearch(bench: Workbench, served: Served, setDirectory: string): Promise<void> {
  const names = await benchNames({
    ...served,
    setDirectory,
    nameQueriesModule: join(bench.yardsticks, 'bench/name-queries.mjs'),
    meilisearch: join(bench.peers, 'bin/meilisearch'),
  });
  for (const engine of ['namesake', 'meilisearch'] as const) {
    const { unfiltered, byState, requestsPerSecond } = names[engine];
    show(`${engine}: ${names.people} people, ${requestsPerSecond} requests a second at 32 connections`, unfiltered);
    show(`${engine}, with a state filter`, byState);
  }
  show('Person detail', [names.personDetail]);
  const { search, detail } = await benchAddressSearch(served);
  show('Address search, and detail', { ...search, detail });
  const { byZoom, ...country } = await benchAddressMap(served);
  show('Map, by zoom', byZoom);
  console.log(country);
}

async function benchMatching({ client }: Served, list: string): Promise<void> {
  const { data } = Papa.parse<Record<string, string>>(await readFile(list, 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  const records = data.map(({ id: _, ...fields }) => fields);
  const match = (batch: object[]) => client.call('POST', '/v1/persons/match', { records: batch });
  const one = await latencyOf(records.slice(-NEW_ROWS), (record) => match([record]));
  const start = performance.now();
  for (let from = 0; from < records.length; from += 500) await match(records.slice(from, from + 500));
  const perSecond = Math.round((1000 * records.length) / (performance.now() - start));
  show('Live matching', [{ ...one, 'records a second in batches of 500': perSecond }]);
}

async function searchDuring({ client }: Served, running: Promise<{ seconds: number }>) {
  const counts = { searches: 0, failed: 0, 'slowest ms': 0 };
  let isOver = false;
  const ended = running.finally(() => (isOver = true));
  while (!isOver) {
    const start = performance.now();
    const page = await client
      .call<{ data: unknown[] }>('GET', '/v1/persons/search?q=john+smith')
      .catch(() => undefined);
    counts.searches++;
    if (!page?.data.length) counts.failed++;
    counts['slowest ms'] = Math.max(counts['slowest ms'], Math.round(performance.now() - start));
    await sleep(20);
  }
  return { ...counts, 'seconds of the run': (await ended).seconds };
}
