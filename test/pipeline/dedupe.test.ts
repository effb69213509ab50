import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { withDedupeFiles } from '../../src/cli/dedupe-files.js';
import { dedupe as dedupeInputs } from '../../src/pipeline/dedupe/dedupe.js';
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

test('keys come back as they were, whatever they hold', async () => {
  const keys = ['é', 'a日本語', '😀😀', 'x'.repeat(400)];
  const lines = await dedupe(toCsv(keys.map((id, n) => ({ ...resident(n), id }))));
  expect(lines.map(([source, key]) => [source, key])).toEqual(keys.map((key) => ['list', key]));
  for (const [, , id] of lines) expect(id).toMatch(/^[B-V]{16}$/);
});

test('ids do not depend on the order of rows', async () => {
  const rows = [...residents(0, 40), ...residents(0, 10).map((row) => ({ ...row, id: row.id + 100 }))];
  const forward = await dedupe(toCsv(rows));
  expect(new Set(forward.map(([, , id]) => id)).size).toBe(40);
  expect((await dedupe(toCsv(rows.toReversed()))).reverse()).toEqual(forward);
});

test.each([
  ['whose keys are unique', (n) => n],
  ['whose last row repeats a key', (n) => n % 1499],
])('a file of several jobs %s gives the same result in threads', async (_, keyOf) => {
  const rows = Array.from({ length: 1500 }, (_, n) => ({
    key: keyOf(n),
    ...resident(n % 1200),
    note: 'x'.repeat(n < 1000 ? 4500 : 9),
  }));
  const flags = { config: tempFile('config.json', '{"key": "key"}') };
  const linesWith = (threads) =>
    withDedupeFiles([tempFile('list.csv', toCsv(rows))], flags, async (files, { addresses, thresholds }) => {
      const { csv } = await dedupeInputs(files, { addresses, thresholds, threads, bytesPerThread: 1 });
      return (await text(csv)).trimEnd().split('\n');
    });
  const lines = await linesWith(2);
  expect(lines).toHaveLength(1501);
  expect(lines).toEqual(await linesWith(1));
});

test('the output may not replace an input', async () => {
  const path = tempFile('list.csv', toCsv(residents(0, 2)));
  const { code, stderr } = await runCli(['dedupe', path, '--out', path]);
  expect([code, readFileSync(path, 'utf8')]).toEqual([1, toCsv(residents(0, 2))]);
  expect(stderr).toContain('also an input');
});
