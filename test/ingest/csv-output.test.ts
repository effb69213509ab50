import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvCell, csvLine } from '../../src/ingest/csv-output.js';

test.each([
  ['=SUM(A1:A9)', "'=SUM(A1:A9)"],
  ['+1 207 555 0142', "'+1 207 555 0142"],
  ['-2+3', "'-2+3"],
  ['@here', "'@here"],
  ['=A1,"x"', `"'=A1,""x"""`],
  ['-70.25', '-70.25'],
  [-3, '-3'],
  [null, ''],
])('%s is written as %s', (cell, written) => {
  expect(csvCell(cell)).toBe(written);
});

test('text that is no formula reads back as it was', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ,"\n=é') }).map((text) => `x${text}`);
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      expect(Papa.parse(csvLine(cells), { delimiter: ',', newline: '\n' }).data[0]).toEqual(cells);
    }),
    { seed: 1 },
  );
});
