import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { migrate } from '../../src/db/migrate.js';
import { packagePath } from '../../src/package.js';
import { publishCouple } from '../pipeline/couple.js';
import { count, personOf } from '../pipeline/fixtures.js';
import { testDatabase } from '../support/database.js';
import { tempDirectory } from '../support/files.js';
import { runPipeline } from '../support/runs.js';

const columnsOf = async (pool) =>
  (
    await pool.query(
      `select table_name, column_name, data_type from information_schema.columns where table_schema = 'public' order by 1, 2`,
    )
  ).rows;

/** A copy of the migrations whose journal `edit` has changed. */
function migrationsWith(edit: (entries: any[], folder: string) => unknown[]) {
  const folder = tempDirectory();
  cpSync(packagePath('drizzle'), folder, { recursive: true });
  const path = join(folder, 'meta/_journal.json');
  const journal = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...journal, entries: edit(journal.entries, folder) }));
  return folder;
}

test('migrations that race are applied once', async () => {
  const { pool } = await testDatabase({ migrated: false });
  await Promise.all([migrate(pool), migrate(pool), migrate(pool)]);
  expect(await columnsOf(pool)).toEqual(await columnsOf((await testDatabase()).pool));
  expect((await pool.query("select similarity('ada', 'ada') as score")).rows).toEqual([{ score: 1 }]);
});

test('a database of 0.1.0 in which a wife was ended with her husband gets her back at its next run', async () => {
  const { pool } = await testDatabase({ migrated: false });
  await migrate(
    pool,
    migrationsWith((entries) => entries.slice(0, 2)),
  );
  const mary = await publishCouple(pool);
  const id = mary.master_person_id;
  await pool.query('update assignment set to_version = 1 where entity_id = $1 and part = 1', [id]);
  await pool.query('insert into ended_id (id, version, served) values ($1, 1, true)', [id]);
  await pool.query('delete from mdm_person where master_person_id = $1', [id]);
  await pool.query('delete from person_name_key where entity_id = $1', [id]);

  await migrate(pool);
  const { report } = await runPipeline(pool);
  expect(report.kinds.map(({ kind }) => kind)).toEqual(['person']);
  expect(await personOf(pool, 'voters', 'mary')).toEqual(mary);
  expect(await count(pool, 'ended_id')).toBe(0);
});

test('a database from the first schema version keeps its rows through every later migration', async () => {
  const { pool } = await testDatabase({ migrated: false });
  await migrate(
    pool,
    migrationsWith((entries) => entries.slice(0, 1)),
  );
  await pool.query(`insert into source (name, config) values ('early', '{}')`);
  await migrate(pool);
  expect(await columnsOf(pool)).toEqual(await columnsOf((await testDatabase()).pool));

  const future = migrationsWith((entries, folder) => {
    writeFileSync(join(folder, 'future.sql'), "alter table source add column note text default 'new'");
    return [...entries, { ...entries.at(-1), tag: 'future', when: entries.at(-1).when + 1 }];
  });
  await migrate(pool, future);
  expect((await pool.query('select name, note from source')).rows).toEqual([{ name: 'early', note: 'new' }]);
  await expect(migrate(pool)).rejects.toThrow('later version');
});
