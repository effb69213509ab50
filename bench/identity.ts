import { execFile } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { copyChunks } from '../src/db/copy.js';
import type { Database } from '../src/db/database.js';
import { inTransaction, type Pool } from '../src/db/pool.js';
import { readConfigFile, sourceNameOf } from '../src/ingest/config.js';
import { importSource } from '../src/ingest/load/import.js';
import { bytesInput } from '../src/ingest/read/input.js';
import { hash32 } from '../src/normalize/hash.js';
import { packagePath } from '../src/package.js';

type Target = Pick<Database, 'pool' | 'url'>;

/** Imports the hundredths `from` up to `to` of each source in a generated civic set, which has one row on a line. */
async function importShare(pool: Pool, directory: string, from: number, to: number): Promise<void> {
  for (const file of (await readdir(directory)).filter((name) => name.endsWith('.source.json'))) {
    const name = sourceNameOf(file);
    const [header, ...lines] = (await readFile(join(directory, `${name}.csv`), 'utf8')).trimEnd().split('\n');
    const rows = lines.filter((line) => hash32(line) % 100 >= from && hash32(line) % 100 < to);
    if (rows.length === 0) continue;
    const inputs = [bytesInput(`${name}.csv`, Buffer.from([header, ...rows].join('\n')))];
    const config = await readConfigFile(join(directory, file));
    await importSource(pool, { name, inputs, config, mode: 'append', importer: 'bench' });
  }
}

const run = ({ url }: Target, ...flags: string[]) =>
  promisify(execFile)(process.execPath, [packagePath('dist/src/cli/main.js'), 'run', ...flags], {
    env: { ...process.env, DATABASE_URL: url },
  });

export interface StabilityFigures {
  /** The share of the earlier person records that kept their id. */
  keptShare: number;
  /** Earlier ids of any kind that lead to no served entity. */
  unresolvedIds: number;
}

const STABILITY = `
  with earlier as (select * from assignment where from_version = (select min(id) from version))
  select (select avg((to_version is null)::int)::float8 from earlier where kind = 'person') as "keptShare",
    (select count(distinct entity_id)::int from earlier left join ended_id ended on ended.id = entity_id
     where not exists (
       select from assignment present
       where present.entity_id = coalesce(ended.merged_into, earlier.entity_id) and present.to_version is null and present.served
     )) as "unresolvedIds"`;

/** Runs 99% of a civic set, adds the rest and runs `--full`. The database must be new. */
export async function benchIdStability(target: Target, directory: string): Promise<StabilityFigures> {
  await importShare(target.pool, directory, 0, 99);
  await run(target);
  await importShare(target.pool, directory, 99, 100);
  await run(target, '--full');
  return (await target.pool.query<StabilityFigures>(STABILITY)).rows[0];
}

const pairsSharing = (columns: string) =>
  `(select sum(size * (size - 1) / 2) from (select count(*) as size from labelled group by ${columns}) groups)`;

const PAIRWISE_F1 = `
  with labelled as (
    select entity, coalesce(master_person_id, source || ' ' || source_pk) as id
    from truth left join (select * from mdm_person_source_link where part = 0) link using (source, source_pk)
    where entity <> ''
  )
  select (2 * ${pairsSharing('entity, id')} / (${pairsSharing('entity')} + ${pairsSharing('id')}))::float8 as f1`;

const scorePersons = (pool: Pool, directory: string): Promise<number> =>
  inTransaction(pool, async (client) => {
    await client.query('create temp table truth_line (line text) on commit drop');
    await copyChunks(client, 'truth_line', ['line'], createReadStream(join(directory, 'truth.csv')));
    await client.query(`create temp table truth on commit drop as
      select split_part(line, ',', 1) as source, split_part(line, ',', 2) collate "C" as source_pk, split_part(line, ',', 3) as entity
      from truth_line offset 1; analyze truth`);
    return (await client.query<{ f1: number }>(PAIRWISE_F1)).rows[0].f1;
  });

export interface IncrementFigures {
  incrementalF1: number;
  fullF1: number;
}

/** Runs 90% of a civic set, adds the rest in ten increments, and then runs `--full`. The database must be new. */
export async function benchIncrements(target: Target, directory: string): Promise<IncrementFigures> {
  for (let to = 90; to <= 100; to++) {
    await importShare(target.pool, directory, to === 90 ? 0 : to - 1, to);
    await run(target);
  }
  const incrementalF1 = await scorePersons(target.pool, directory);
  await run(target, '--full');
  return { incrementalF1, fullF1: await scorePersons(target.pool, directory) };
}
