import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { tempFile } from '../support/files.js';
import { resident, residents, toCsv } from './fixtures.js';

async function dedupe(csv, ...flags) {
  const { code, stdout, stderr } = await runCli(['dedupe', tempFile('list.csv', csv), '--out', '-', ...flags]);
  expect(code, stderr).toBe(0);
  return stdout
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
}

test('every row is answered: people, the first of a couple, businesses and rows that name nobody', async () => {
  const lines = await dedupe(
    [
      'id,name,address,zip',
      '1,Corwin Thackerby,640 Fennick Ave,04101',
      '2,Corwin & Isolde Thackerby,640 Fennick Avenue,04101',
      '3,Isolde Thackerby,640 Fennick Ave,04101',
      '4,Parnwick Holdings LLC,7 Tarn Ct,04101',
      '5,"Parnwick Holdings, L.L.C.",7 Tarn Court,04101',
      '6,OWNER OF RECORD,7 Tarn Ct,04101',
      '7,OWNER OF RECORD,7 Tarn Ct,04101',
    ].join('\n'),
    '--kind',
    'person',
  );
  const ids = lines.map(([, , id]) => id);
  expect(ids.map((id) => ids.indexOf(id) + 1)).toEqual([1, 1, 3, 4, 4, 6, 7]);
});

test('ids do not depend on the order of rows', async () => {
  const rows = [...residents(0, 40), ...residents(0, 10).map((row) => ({ ...row, id: row.id + 100 }))];
  const forward = await dedupe(toCsv(rows));
  expect(new Set(forward.map(([, , id]) => id)).size).toBe(40);
  expect((await dedupe(toCsv(rows.toReversed()))).reverse()).toEqual(forward);
});

test.each([
  ['whose keys are unique', (n) => n],
  ['whose last row repeats a key', (n) => n % 2999],
])('a large file %s gives the same result in threads', async (_, keyOf) => {
  const rows = Array.from({ length: 3000 }, (_, n) => ({
    key: keyOf(n),
    ...resident(n % 2500),
    note: 'x'.repeat(3000),
  }));
  const config = ['--config', tempFile('config.json', '{"key": "key"}')];
  expect(await dedupe(toCsv(rows), '--threads', '2', ...config)).toEqual(
    await dedupe(toCsv(rows), '--threads', '1', ...config),
  );
});

test('the output may not replace an input', async () => {
  const path = tempFile('list.csv', toCsv(residents(0, 2)));
  const { code, stderr } = await runCli(['dedupe', path, '--out', path]);
  expect([code, readFileSync(path, 'utf8')]).toEqual([1, toCsv(residents(0, 2))]);
  expect(stderr).toContain('also an input');
});
