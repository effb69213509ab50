import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { LIMITS } from '../../src/ingest/limits.js';
import { bytesInput } from '../../src/ingest/read/input.js';
import { openTable } from '../../src/ingest/read/open-table.js';
import { textOfRow } from '../../src/ingest/read/pieces.js';
import { UserError } from '../../src/normalize/errors.js';
import { gift, read } from './support.js';

const TABLE = [
  ['name', 'city', 'state', 'zip', 'birth_date'],
  ['Núñez, José', 'Portland', 'ME', '04101', '1984-11-02'],
  ['Ilse O’Dunmere', 'Avon', 'CT', '06001', '1961-03-14'],
];
const textOf = (rows, delimiter = ',') => rows.map((row) => `${textOfRow(row, delimiter)}\n`).join('');
const CLEAN = textOf(TABLE);
const objects = TABLE.slice(1).map((row) => Object.fromEntries(row.map((cell, at) => [TABLE[0][at], cell])));

async function rawRows(file) {
  const rows = [];
  for await (const piece of (await openTable(bytesInput('file', Buffer.from(file)))).rows()) {
    rows.push(...piece.rows.map((cells, at) => ({ cells, line: piece.lines[at] })));
  }
  return rows;
}

describe('a file gives the same rows and keys', async () => {
  const clean = await read(CLEAN);
  const workbook = await writeWorkbook([
    { sheet: 'Notes', data: [['Exported in March']] },
    {
      sheet: 'People',
      data: [
        ['Members'],
        ...TABLE.slice(0, 2),
        [...TABLE[2].slice(0, 4), { value: new Date('1961-03-14'), format: 'mm/dd/yyyy' }],
      ],
    },
  ]).toBuffer();

  test('when it is clean', () => {
    expect(clean.rows[0]).toEqual({
      full_name: 'Núñez, José',
      city: 'Portland',
      state: 'ME',
      zip: '04101',
      birth_date: '1984-11-02',
    });
  });

  test.each([
    ['with tabs', textOf(TABLE, '\t')],
    ['with pipes', textOf(TABLE, '|')],
    ['with semicolons', textOf(TABLE, ';')],
    ['gzipped', gzipSync(CLEAN)],
    ['as JSON Lines', objects.map((object) => JSON.stringify(object)).join('\n')],
    ['as a workbook with a cover sheet and a title', workbook],
    ['as a gzipped workbook', gzipSync(workbook)],
    ['with a byte order mark', `\uFEFF${CLEAN}`],
    ['in UTF-16LE', iconv.encode(CLEAN, 'utf-16le', { addBOM: true })],
    ['in UTF-16BE', iconv.encode(CLEAN, 'utf-16be', { addBOM: true })],
    ['in UTF-16 with no mark', iconv.encode(CLEAN, 'utf-16le')],
    ['in Windows-1252', iconv.encode(CLEAN, 'windows-1252')],
    ['with split accents', CLEAN.normalize('NFD')],
    ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['with CR', CLEAN.replaceAll('\n', '\r')],
    ['with no last line end', CLEAN.trimEnd()],
    ['under title rows', `sep=,\nMembers, by city\nState,ME\n,,,,\n${CLEAN}`],
    ['with empty rows', CLEAN.replaceAll('\n', '\n\n  \n,,,,\n')],
    ['with its header in capitals and words', CLEAN.replace(/.*/, 'NAME,CITY ,State,Zip,Birth Date')],
    ['with its header repeated', CLEAN.replace('Ilse', `${TABLE[0].join()}\nIlse`)],
    ['with its columns reversed', textOf(TABLE.map((row) => row.toReversed()))],
    [
      'with quotes and spaces around every cell',
      TABLE.map((row) => row.map((cell) => `"${cell}"`).join(' , ')).join('\n'),
    ],
    ['with a trailing separator', CLEAN.replaceAll('\n', ',\n')],
    ['padded with NULs', CLEAN.replace('Avon', 'Avon\0\0')],
    ['with the day first', CLEAN.replace('1984-11-02', '02/11/1984').replace('1961-03-14', '14/03/1961')],
  ])('%s', async (_, file) => {
    const { rows, keys, summary } = await read(file);
    expect(rows).toEqual(clean.rows);
    expect(keys).toEqual(clean.keys);
    expect(summary.rejected).toBe(0);
  });

  test('keeping its keys when a spreadsheet respells states, ZIPs and dates', async () => {
    const respelled = CLEAN.replace('ME,04101,1984-11-02', 'Maine,4101,11/2/1984');
    expect((await read(respelled)).keys).toEqual(clean.keys);
  });
});

test.each(['windows-1252', 'utf8'])('reads %s whose first accent comes late', async (encoding) => {
  const { rows } = await read(iconv.encode(`id,name\n${'0,Ann Lee\n'.repeat(20_000)}1,José`, encoding));
  expect(rows.at(-1).full_name).toBe('José');
});

test.each(['utf-16le', 'utf-16be'])('reads %s with no mark, of which no byte is past ASCII', async (encoding) => {
  expect((await read(iconv.encode('name\nIlse O’Dunmere\n', encoding))).rows).toEqual([
    { full_name: 'Ilse O’Dunmere' },
  ]);
});

test.each([
  [
    'mixes encodings',
    Buffer.concat([Buffer.from('name\nAnn Lee\nJosé Lee\n'), iconv.encode('Zoë Tarn', 'windows-1252')]),
  ],
  ['was saved from the wrong encoding', 'name\nJOÃO LEE\nIlse Oâ€™Dunmere\n'],
  [
    'is marked as UTF-8 and has other bytes',
    Buffer.concat([Buffer.from('\uFEFFname\nAnn Lee\n'), Buffer.from([0x41, 0xff])]),
  ],
])('a file that %s gets a warning with the line', async (_, file) => {
  expect((await read(file)).summary.warnings).toEqual([expect.stringContaining('garbled, first on line 3')]);
});

test('any cells come back from a well-formed file with their lines, wherever the pieces are cut', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', '"', ' ', '\n', '\\', '奥'), maxLength: 6 });
  const rows = fc.array(
    fc.tuple(
      cell,
      cell.map((text) => `${text},`),
      cell.map((text) => `x${text}`),
    ),
    { minLength: 1, maxLength: 8 },
  );
  const property = fc.asyncProperty(rows, fc.integer({ min: 65_440, max: 65_520 }), async (cells, padding) => {
    const first = ['é', '', 'p'.repeat(padding)];
    const found = (await rawRows(textOf([['name', 'city', 'zip'], first, ...cells]))).slice(1);
    expect(found.map((row) => row.cells)).toEqual(cells);
    expect(found.at(-1).line).toBe(2 + textOf(cells.slice(0, -1)).split('\n').length);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('stray quotes in an FEC file cost no row', async () => {
  const names = ['"PAT" PARNWICK', '"TARN, OLD', 'LEE, ANN', 'VERRICK, AL"', 'PARNWICK, KEVIN "PAT"'];
  const { rows } = await read(
    names.map((name, at) => gift(at, name)).join('') + gift(9, '"LEE, BO', { employer: 'PIPES 5"' }),
  );
  expect(rows.map((row) => row.full_name)).toEqual([...names, '"LEE, BO']);
});

test('a line of nothing but stray quotes is rejected, and the next is read', async () => {
  const { keys, summary } = await read(`id,name,zip\n${'"a"b,'.repeat(5_000)}\n2,Ann Lee,05641\n`);
  expect([keys, summary.rejected]).toEqual([['2'], 1]);
});

test('a quoted cell may hold quotes that were not doubled', async () => {
  const { rows } = await read('id,name,zip\n1,"PARNWICK, KEVIN "PAT"",05641\n');
  expect(rows).toEqual([{ full_name: 'PARNWICK, KEVIN "PAT"', zip: '05641' }]);
});

test('a file of one column keeps its commas', async () => {
  expect((await read('name\nLee, Ann\n"Tarn, Bo"\n')).rows).toEqual([
    { full_name: 'Lee, Ann' },
    { full_name: 'Tarn, Bo' },
  ]);
});

test('JSON Lines may nest, bring keys late, and hold ids too long for a number', async () => {
  const { rows, keys, summary } = await read(
    '{"id":4041520210000000001,"name":"Ann Lee"}\n{"id":2,"name":"Bo Tarn","address":{"city":"Avon"}}\n{"id":',
  );
  expect(keys).toEqual(['4041520210000000001', '2']);
  expect(rows[1]).toEqual({ full_name: 'Bo Tarn', city: 'Avon' });
  expect(summary.first_rejects).toMatchObject([{ line: 3, reason: 'It is not a JSON object' }]);
});

test('rows that cannot be read are rejected with their lines, and a short row is filled up with a warning', async () => {
  const long = 'x'.repeat(LIMITS.fieldLength + 1);
  const { keys, summary } = await read(
    `id,name,zip\n1,"Ann\nLee",05641\n2,Lee,Bo,05641\n3,Cy Tarn\n4,${long},05641\nEnd\nTotal,4,\n`,
  );
  expect(keys).toEqual(['1', '3']);
  expect(summary.first_rejects.map(({ line, reason }) => [line, reason]).sort()).toEqual([
    [4, 'It has 4 cells, and the header has 3'],
    [6, '"name" is longer than the limit of 10000 characters'],
    [7, 'It has 1 cell, and the header has 3'],
    [8, 'It is a row of totals'],
  ]);
  expect(summary.warnings).toEqual([expect.stringContaining('first on line 5')]);
});

test.each([
  ['is empty', '', /is empty/],
  ['has no header', 'Ann Lee,05641\nBo Tarn,04101\n', /"header" if it has no header row/],
  ['has no good row', 'id,name\n1,Lee,Ann\n', /No row .* Line 2/],
  ['is a JSON array', '[{"name":"Ann Lee"}]', /one JSON object a line/],
  ['is an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls workbook/],
  ['is a packed PDF', gzipSync('%PDF-1.7'), /is a PDF/],
  ['is a cut gzip', gzipSync(CLEAN).subarray(0, 40), /damaged or cut short/],
  ['is a cut zip', 'PK\x03\x04rest', /damaged or cut short/],
  ['has an endless line', gzipSync(Buffer.alloc(2 * LIMITS.lineLength)), /line longer than the limit/],
  ['has too many columns', `name${',x'.repeat(LIMITS.columns)}\n`, /limit of 2000 columns/],
])('a file that %s is refused with the cause', async (_, file, cause) => {
  await expect(read(file)).rejects.toThrow(cause);
});

test('any bytes are read, or refused as the fault of the file', async () => {
  const start = fc.constantFrom('', 'id,name\n', 'name|zip\n', '{"name":"A"}\n').map((text) => Buffer.from(text));
  const noise = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: fc.constantFrom(...'",|\n\r\0 a1{}\\') }).map((text) => Buffer.from(text)),
  );
  const property = fc.asyncProperty(start, noise, (first, rest) =>
    read(Buffer.concat([first, rest])).then(
      () => true,
      (error) => error instanceof UserError,
    ),
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
