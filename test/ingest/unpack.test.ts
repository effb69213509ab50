import { crc32, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { LIMITS } from '../../src/ingest/limits.js';
import { bytesInput } from '../../src/ingest/read/input.js';
import { unpack } from '../../src/ingest/read/unpack.js';
import { read } from './support.js';

/** An archive of one deflated entry, which claims to unpack to `size` bytes. */
function zipOf(name, text, size = text.length) {
  const data = gzipSync(text).subarray(10, -8);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const described = Buffer.concat([
    Buffer.from([20, 0, 0, 0, 8, 0]),
    words(0, crc32(text), data.length, size, name.length),
  ]);
  const entry = Buffer.concat([words(0x04034b50), described, Buffer.from(name), data]);
  const listing = Buffer.concat([
    words(0x02014b50),
    Buffer.from([20, 0]),
    described,
    Buffer.alloc(14),
    Buffer.from(name),
  ]);
  return Buffer.concat([entry, listing, words(0x06054b50, 0, 0x10001, listing.length, entry.length), Buffer.alloc(2)]);
}

test('reads the one file in a zip archive', async () => {
  expect((await read(zipOf('people.txt', 'name\nAnn Lee\n'))).rows).toEqual([{ full_name: 'Ann Lee' }]);
});

test('refuses a workbook that is too large, or that understates its size, before it is parsed', async () => {
  await expect(read(zipOf('xl/workbook.xml', 'x', LIMITS.workbookBytes + 1))).rejects.toThrow(/workbook's limit/);
  await expect(read(zipOf('xl/workbook.xml', 'x'.repeat(100_000), 10))).rejects.toThrow(/damaged/);
});

test('refuses a workbook whose grid would use up the memory', async () => {
  const corner = [...Array(16_000).fill(null), 'x'];
  const workbook = await writeWorkbook([['name', 'zip'], ...Array(20_000).fill([]), corner]).toBuffer();
  await expect(read(workbook)).rejects.toThrow(/far outside its table/);
});

test('reads a workbook in a zip archive', async () => {
  const workbook = await writeWorkbook([['name'], ['Ann Lee']]).toBuffer();
  expect((await read(zipOf('people.xlsx', workbook))).rows).toEqual([{ full_name: 'Ann Lee' }]);
});

test('warns of formulas that were never calculated', async () => {
  const workbook = await writeWorkbook([
    ['name', 'zip'],
    ['Ann Lee', { type: 'Formula', value: '5000+641' }],
  ]).toBuffer();
  expect((await read(workbook)).summary.warnings).toEqual([expect.stringContaining('never calculated')]);
});

const SWELLING = Buffer.concat(Array(100).fill(gzipSync('a,b\n'.repeat(2 ** 20))));

test('refuses a file that swells past the limit, before any row is read', async () => {
  await expect(unpack(bytesInput('swells.gz', SWELLING))).rejects.toMatchObject({ fault: 'too_large' });
});

test('stops unpacking a file that swells only after an ordinary start', async () => {
  const start = gzipSync(Buffer.alloc(1.25 * 2 ** 20), { level: 0 });
  const input = bytesInput('swells.gz', Buffer.concat([start, SWELLING]));
  const unpacked = await unpack(input);
  let bytes = 0;
  const drain = async () => {
    for await (const chunk of unpacked.read(() => undefined)) bytes += chunk.length;
  };
  await expect(drain()).rejects.toMatchObject({ fault: 'too_large' });
  expect(bytes).toBeLessThanOrEqual(input.size * LIMITS.unpackRatio);
});
