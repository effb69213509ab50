import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { migrate } from '../../src/db/migrate.js';
import { packagePath } from '../../src/package.js';
import { testDatabase } from '../support/database.js';
import { tempDirectory } from '../support/files.js';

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
