import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeSource, findRecords, listRejects, listSources } from '../../src/ingest/catalog.js';
import { fieldsOf } from '../../src/ingest/fields.js';
import { LIMITS } from '../../src/ingest/limits.js';
import { importTable } from '../../src/ingest/load/import-table.js';
import { changeConfig, removeSource } from '../../src/ingest/load/manage.js';
import { findSource } from '../../src/ingest/load/stored-source.js';
import { textOfRow } from '../../src/ingest/read/pieces.js';
import { testDatabase } from '../support/database.js';
import { gift, liveRecords, load, read } from './support.js';

const { pool } = await testDatabase();
const live = (name) => liveRecords(pool, name);
const FIRST = 'id,name,notes\n1,Ann Lee,\n2,Bo Tarn,\n3,Cy Verrick,\n';
const SECOND = 'id,name,notes\n1,Ann Lee,\n2,Bo Tarn,moved\n4,Di Alder,\n';

test('raw rows are kept whole, whatever they hold', async () => {
  const notes = [
    ...fc.sample(fc.string({ unit: 'grapheme' }), { seed: 1, numRuns: 50 }),
    'a\\N\t"b"\n\\.',
    'x'.repeat(400_000),
  ];
  const rows = notes.map((note, at) => [`k\\${at + 100}`, ' Ann Lee ', note]);
  await load(pool, 'raw', ['id,name,notes', ...rows.map((row) => textOfRow(row, ','))].join('\n'));
  expect((await live('raw')).map((record) => [record.source_pk, record.cells])).toEqual(
    rows.map((row) => [row[0], row]),
  );
});

test('the same file twice changes nothing, and another is refused', async () => {
  await load(pool, 'twice', FIRST);
  const before = await live('twice');
  for (const mode of [undefined, 'append', 'replace'])
    expect((await load(pool, 'twice', FIRST, { mode })).status).toBe('already_loaded');
  await expect(load(pool, 'twice', SECOND)).rejects.toThrow(/--replace.*--append/);
  expect(await live('twice')).toEqual(before);
  expect((await describeSource(pool, 'twice')).loads).toHaveLength(1);
});

test('two imports of one file at once load it once', async () => {
  const both = await Promise.all([load(pool, 'race', FIRST), load(pool, 'race', FIRST)]);
  expect(both.map(({ status }) => status).sort()).toEqual(['already_loaded', 'loaded']);
  expect(await live('race')).toHaveLength(3);
});

test('a load that fails late, or is a dry run, leaves nothing', async () => {
  const many = `id,name\n${Array.from({ length: 30_000 }, (_, at) => `${at},Ann Lee\n`).join('')}`;
  await expect(load(pool, 'nothing', gzipSync(many).subarray(0, -20))).rejects.toThrow(/cut short/);
  expect(await load(pool, 'nothing', FIRST, { dryRun: true })).toMatchObject({ added: 3, dry_run: true });
  expect(await findSource(pool, 'nothing')).toBeUndefined();
});

test('a file that its first line condemns is not read to its end', async () => {
  let bytes = 0;
  const input = {
    name: 'endless.csv',
    size: 2 ** 28,
    *read(start = 0, end = 2 ** 28) {
      for (let at = start; at < end; at += 2 ** 16, bytes += 2 ** 16) yield Buffer.alloc(2 ** 16, 'x');
    },
  };
  await expect(load(pool, 'endless', [], { inputs: [input] })).rejects.toThrow(/line longer than the limit/);
  expect(bytes).toBeLessThan(2 * LIMITS.lineLength);
});

test('rows get the keys that they get with no database, also when an id repeats late', async () => {
  const file = `id,name\n${Array.from({ length: 9_000 }, (_, at) => `${at % 8_999},Ann Lee\n`).join('')}`;
  await load(pool, 'late', file);
  expect((await live('late')).map((record) => record.source_pk)).toEqual((await read(file)).keys.sort());
});

test('rejects are kept with their file, line and reason', async () => {
  expect(await load(pool, 'rejects', [FIRST, 'id,name,notes\n5,Al Lee,\n6,Lee,Ed,x\n'])).toMatchObject({
    rows: 4,
    rejected: 1,
  });
  expect(await listRejects(pool, 'rejects', { limit: 9 })).toMatchObject([
    { file: 'file2.csv', line: 3, reason: 'It has 4 cells, and the header has 3', text: '6,Lee,Ed,x' },
  ]);
});

test('rows that share a key are all kept, and those with different names are reported', async () => {
  const file = 'ref,name,zip\n1,Ann Lee,05641\n1,ANN LEE,04101\n2,Bo Tarn,\n2,Cy Verrick,\n';
  const summary = await load(pool, 'shared', file, { config: { key: 'ref' } });
  expect(summary).toMatchObject({ added: 4, shared_key_rows: 2, conflicting_keys: 1 });
  expect(summary.warnings).toEqual([expect.stringContaining('share a key'), expect.stringContaining('1 (2)')]);
});

describe('a later load', () => {
  test('that replaces keeps unchanged records, and retires the others with their history', async () => {
    await load(pool, 'replaced', FIRST);
    const [ann] = await live('replaced');
    const changes = { added: 1, updated: 1, unchanged: 1, retired: 1 };
    expect(await load(pool, 'replaced', SECOND, { mode: 'replace', dryRun: true })).toMatchObject(changes);
    expect(await load(pool, 'replaced', SECOND, { mode: 'replace' })).toMatchObject(changes);
    expect(await live('replaced')).toMatchObject([ann, { source_pk: '2' }, { source_pk: '4' }]);
    expect((await findRecords(pool, 'replaced', '2', true, 9)).map(({ raw }) => raw.notes)).toEqual(['moved', '']);
    expect((await describeSource(pool, 'replaced')).records).toBe(3);
  });

  test('that appends updates by key, and retires nothing else', async () => {
    await load(pool, 'appended', FIRST);
    expect(await load(pool, 'appended', SECOND, { mode: 'append' })).toMatchObject({
      added: 1,
      updated: 1,
      retired: 0,
    });
    expect((await live('appended')).map((record) => record.cells[2])).toEqual(['', 'moved', '', '']);
    await expect(load(pool, 'appended', 'name\nEd Lee\n', { mode: 'append' })).rejects.toThrow(/no column "id"/);
  });

  test('sees through reordered columns, but not through renamed ones', async () => {
    await load(pool, 'columns', 'id,name,city\n1,Ann Lee,Avon\n');
    expect(await load(pool, 'columns', 'City;Name;ID\nAvon;Ann Lee;1\n', { mode: 'replace' })).toMatchObject({
      unchanged: 1,
    });
    expect(await load(pool, 'columns', 'id,name,county\n1,Ann Lee,Avon\n', { mode: 'replace' })).toMatchObject({
      updated: 1,
    });
  });

  test('does not change how the dates before it are read', async () => {
    await load(pool, 'dates', 'id,name,dob\n1,Ann Lee,03/04/1980\n2,Bo Tarn,12/25/1970\n');
    await load(pool, 'dates', 'id,name,dob\n3,Cy Alder,25/12/1970\n', { mode: 'append' });
    const { birth_date } = fieldsOf(await findSource(pool, 'dates'), ['dob'], [['03/04/1980']]).columns;
    expect(birth_date.values).toEqual(['', '1980-03-04']);
  });

  test('that lacks one of two equal keyless rows retires one', async () => {
    await load(pool, 'keyless', 'name\nAnn Lee\nBo Tarn\nAnn Lee\n');
    expect(await load(pool, 'keyless', 'name\nBo Tarn\nAnn Lee\n', { mode: 'replace' })).toMatchObject({
      unchanged: 2,
      retired: 1,
    });
  });
});

describe('a config', () => {
  test('that changes raises the revision, and one that rekeys needs a new snapshot', async () => {
    await load(pool, 'config', FIRST);
    await changeConfig(pool, 'config', { trust: 0.8 });
    expect((await findSource(pool, 'config')).revision).toBe(1);
    expect(await load(pool, 'config', FIRST, { config: { trust: 0.5 } })).toMatchObject({
      config_changed: true,
      added: 0,
    });
    expect((await findSource(pool, 'config')).revision).toBe(2);
    await expect(changeConfig(pool, 'config', { key: 'name' })).rejects.toThrow(/--replace/);
    await load(pool, 'config', FIRST, { config: { key: 'name' }, mode: 'replace' });
    expect((await live('config'))[0].source_pk).toBe('Ann Lee');
  });

  test('keeps what was set apart from its file, and drops what the file no longer says', async () => {
    await load(pool, 'kept', FIRST, { config: { trust: 1, compare: ['notes'] } });
    await changeConfig(pool, 'kept', { match_target: true });
    await load(pool, 'kept', SECOND, { config: { trust: 1 }, mode: 'replace' });
    expect((await findSource(pool, 'kept')).config).toEqual({ trust: 1, match_target: true });
  });

  test('gives a link to both sources, whichever came first, until it is removed', async () => {
    const linksOf = async (name, header) =>
      Object.keys(fieldsOf(await findSource(pool, name), header, [header]).columns).filter((field) =>
        field.startsWith('link:'),
      );
    const linkTo = (source, source_column = 'id') => ({ column: 'ref', source, source_column });
    await load(pool, 'early', FIRST);
    await expect(
      load(pool, 'crm', 'name,ref\nAnn Lee,1\n', { config: { links: [linkTo('early', 'nope')] } }),
    ).rejects.toThrow(/"nope"/);
    await load(pool, 'crm', 'name,ref\nAnn Lee,1\n', { config: { links: [linkTo('early'), linkTo('later')] } });
    await load(pool, 'later', FIRST);
    expect(await linksOf('crm', ['ref'])).toEqual([
      ...(await linksOf('early', ['id'])),
      ...(await linksOf('later', ['id'])),
    ]);
    expect(await linksOf('crm', ['ref'])).toHaveLength(2);
    expect((await findSource(pool, 'early')).revision).toBe(2);
    await removeSource(pool, 'crm', 'test');
    expect(await linksOf('early', ['id'])).toEqual([]);
  });
});

test('a removed source has no live record, and its name starts afresh', async () => {
  await load(pool, 'removed', FIRST, { config: { trust: 1 } });
  expect(await removeSource(pool, 'removed', 'test')).toBe(3);
  expect((await listSources(pool)).map(({ name }) => name)).not.toContain('removed');
  expect(await load(pool, 'removed', FIRST)).toMatchObject({ added: 3, mapping: { trust: 0.8 } });
  expect(await live('removed')).toHaveLength(3);
});

test('a view is a source, and loading it again takes a new snapshot', async () => {
  await pool.query(`create table contact as select 1 as id, 'Ann Lee' as name, date '1961-03-14' as dob;
    create view "Open Contacts" as select * from contact`);
  const importing = (table) => importTable(pool, { name: 'contacts', table, importer: 'test' });
  await importing('"Open Contacts"');
  await pool.query(`insert into contact values (2, 'Tarn, Bo', null)`);
  expect(await importing('"Open Contacts"')).toMatchObject({ added: 1, unchanged: 1 });
  expect((await live('contacts')).map(({ cells }) => cells)).toEqual([
    ['1', 'Ann Lee', '1961-03-14'],
    ['2', 'Tarn, Bo', ''],
  ]);
  for (const name of ['contact; drop table contact', 'a.b.c.d', '"', 'pg_authid'])
    await expect(importing(name)).rejects.toThrow(/no table or view/);
});

describe('contributions', () => {
  async function giftsByDonor(name) {
    const { rows } = await pool.query(
      `select string_agg(transaction_pk, ' ' order by transaction_pk) as gifts from transaction_xref
       where source = $1 group by record_id order by 1`,
      [name],
    );
    expect(await live(name)).toHaveLength(rows.length);
    return rows.map((row) => row.gifts);
  }

  test('collapse only where every identifying field is equal, and says who it is', async () => {
    const thin = { city: '', zip: '' };
    const file = [
      ...[
        gift(1, 'TARN, BO'),
        gift(2, 'TARN, BO', { amount: 99 }),
        gift(3, 'TARN, BO JR'),
        gift(4, 'TARN, BO', { employer: 'ELM CO' }),
      ],
      ...[gift(5, 'LEE, ANN', thin), gift(6, 'LEE, ANN', thin), gift(7, 'LEE, A'), gift(8, 'LEE, A')],
    ].join('');
    expect(await load(pool, 'gifts', file)).toMatchObject({ rows: 8, records: 7 });
    expect(await giftsByDonor('gifts')).toEqual(['1 2', '3', '4', '5', '6', '7', '8']);
    expect((await read(file)).keys.sort()).toEqual((await live('gifts')).map((record) => record.source_pk));
    const { rows } = await pool.query(`select cells::json from transaction_xref where transaction_pk = '2'`);
    expect(`${rows[0].cells.join('|')}\n`).toBe(gift(2, 'TARN, BO', { amount: 99 }));
  });

  test('that are appended join their donors, and amend those with their keys', async () => {
    await load(pool, 'more', gift(11, 'TARN, BO') + gift(12, 'LEE, ANNN'));
    const later = gift(13, 'TARN, BO', { amount: 5 }) + gift(12, 'LEE, ANN');
    expect(await load(pool, 'more', later, { mode: 'append' })).toMatchObject({ added: 1, unchanged: 1, retired: 1 });
    expect(await giftsByDonor('more')).toEqual(['11 13', '12']);
    expect(await load(pool, 'more', gift(14, 'TARN, BO'), { mode: 'replace' })).toMatchObject({
      unchanged: 1,
      retired: 1,
    });
    expect(await giftsByDonor('more')).toEqual(['14']);
  });
});
