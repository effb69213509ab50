import { expect, test } from 'vitest';
import { writeRecord } from '../../src/ingest/load/write-record.js';
import { testDatabase } from '../support/database.js';
import { liveRecords, load, read } from './support.js';

const { pool } = await testDatabase();
const fileOf = (keys, name = 'Ann Lee') => `id,name\n${keys.map((key) => `${key},${name}\n`).join('')}`;
const storedKeys = async (name) => (await liveRecords(pool, name)).map((record) => record.source_pk);

test.each([
  ["'010211478", '010211478'],
  ['"10,211,478"', '10211478'],
  ['1.0211478E+07', '10211478'],
  ['1.021147800e+07', '10211478'],
  ['"1,0211478E+07"', '10211478'],
  ['="010211478"', '010211478'],
])('the EIN %s is %s', async (typed, ein) => {
  const { rows, summary } = await read(`name,ein\nTarn Fund,${typed}\n`);
  expect([rows[0].ein, summary.warnings]).toEqual([ein, []]);
});

test('numbers that a spreadsheet rounded are neither evidence nor keys, and a warning names them', async () => {
  const row = (name) => `4.04152E+18,${name},1.23457E+11,2.0755501E+09\n`;
  const { rows, keys, summary } = await read(`ref,name,voter_id,phone\n${row('Ann Lee')}${row('Al Lee')}`, {
    key: 'ref',
  });
  expect(rows).toEqual([{ full_name: 'Ann Lee' }, { full_name: 'Al Lee' }]);
  expect(new Set(keys).size).toBe(2);
  for (const column of ['ref', 'voter_id', 'phone'])
    expect(summary.warnings).toContainEqual(
      expect.stringContaining(`"${column}" has numbers that a spreadsheet rounded`),
    );
});

test.each([
  [
    ['1.0', '20.0'],
    ['1', '20'],
  ],
  [
    ['="01"', '"=""20"""'],
    ['01', '20'],
  ],
  [
    ['12.0', '12.1', '12'],
    ['12.0', '12.1', '12'],
  ],
])('the keys %j are %j', async (typed, keys) => {
  expect((await read(fileOf(typed))).keys).toEqual(keys);
});

test('a file that was saved again with points in its keys updates its rows', async () => {
  await load(pool, 'points', fileOf(['1', '2']));
  expect(await load(pool, 'points', fileOf(['1.0', '2.0']), { mode: 'append' })).toMatchObject({ added: 0 });
  expect(await storedKeys('points')).toEqual(['1', '2']);
});

test('a source that holds keys with points keeps them', async () => {
  await load(pool, 'typed', fileOf(['1.0', '2.0']), { hasExactKeys: true });
  const summary = await load(pool, 'typed', fileOf(['1.0', '2.0', '3.0']), { mode: 'replace' });
  expect(summary).toMatchObject({ added: 1, unchanged: 2 });
  expect(await storedKeys('typed')).toEqual(['1.0', '2.0', '3.0']);
});

test.each(['append', 'replace'])('keys that lost their zeros get them back in a later load to %s', async (mode) => {
  await load(pool, mode, fileOf(['007', '010', '123']));
  const summary = await load(pool, mode, fileOf(['7', '10', '123', '124']), { mode });
  expect(await storedKeys(mode)).toEqual(['007', '010', '123', '124']);
  expect(summary.warnings).toEqual(['The leading zeros of stored keys were put back in 2 rows.']);
});

test('other people who are numbered from 1 replace nobody', async () => {
  await load(pool, 'others', fileOf(['001', '002']));
  await load(pool, 'others', fileOf(['1', '2'], 'Bo Tarn'), { mode: 'append' });
  expect(await storedKeys('others')).toEqual(['001', '002', '1', '2']);
});

test('in a source that holds a key like 1.1, 1.0 is not 1', async () => {
  await load(pool, 'sections', fileOf(['1', '1.1']));
  await load(pool, 'sections', fileOf(['1.0'], 'Bo Tarn'), { mode: 'append' });
  expect(await storedKeys('sections')).toEqual(['1', '1.0', '1.1']);
});

test('keys that differ only in zeros stay apart where the source or the file has both kinds', async () => {
  await load(pool, 'both', fileOf(['01', '1', '02', '002', '03']));
  await load(pool, 'both', fileOf(['1', '2'], 'Bo Tarn'), { mode: 'append' });
  await load(pool, 'both', fileOf(['3', '04'], 'Bo Tarn'), { mode: 'append' });
  expect(await storedKeys('both')).toEqual(['002', '01', '02', '03', '04', '1', '2', '3']);
});

test('a record that is written alone has exactly its key', async () => {
  for (const key of ['07', '7', '7.0'])
    await writeRecord(pool, { source: 'alone', key, values: { name: 'Ann Lee' }, importer: 'test' });
  expect(await storedKeys('alone')).toEqual(['07', '7', '7.0']);
});
