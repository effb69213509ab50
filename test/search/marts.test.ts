import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KIND_NAMES } from '../../src/kinds/fields.js';
import { packagePath } from '../../src/package.js';
import { exportTable } from '../../src/search/exports/table.js';
import { testDatabase } from '../support/database.js';

const { pool } = await testDatabase();
const page = readFileSync(packagePath('docs/marts.md'), 'utf8');

test('the manual names every mart and each of its columns', async () => {
  const { rows } = await pool.query(
    `select table_name, column_name from information_schema.columns where table_name like 'mdm\\_%'`,
  );
  const names = new Set(
    rows.flatMap((row) => [row.table_name, row.column_name]).filter((name) => !name.startsWith('master_')),
  );
  expect([...names].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test("the manual's queries run", async () => {
  const examples = [...page.matchAll(/```sql\n(.*?)```/gs)];
  expect(examples).not.toHaveLength(0);
  for (const [, sql] of examples) await pool.query(sql);
});

test.each(KIND_NAMES)('every export of %s can be made', async (kind) => {
  for (const name of ['graph', 'golden', 'links'] as const)
    expect(await exportTable(pool, name, kind, 'copy')).toEqual({ table: 'copy', rows: 0 });
});
