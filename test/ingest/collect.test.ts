import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FieldCollector, fieldsOf } from '../../src/ingest/fields.js';
import { textOfRow } from '../../src/ingest/read/pieces.js';
import { pieceCollector, pieceReader } from '../../src/ingest/records.js';

const header = ['id', 'first', 'last', 'city'];
const layout = { file: 'list.csv', header, headerRow: header, delimiter: ',' };
const source = { name: 'list', config: { key: 'id', columns: { full_name: ['first', 'last'] } }, inferred: {} };

const cell = fc.constantFrom('Barre', ' Barre', 'Doe, Jane', 'a "b"', 'two\nlines', '12.0', '12', 'Peña', '\uFFFD', '');
const ordinary = fc.tuple(fc.nat(99).map(String), cell, cell, cell);
const odd = fc.constantFrom(
  header,
  ['Total', '', '', '12'],
  ['', 'Total', '', '12'],
  ['Source: the clerk', '', '', ''],
  ['', '', '', ''],
  ['N/A', 'Jane', 'Doe', 'Barre'],
  ['7', 'Jane', 'Doe'],
  ['8', 'Jane', 'Doe', 'Barre', 'more'],
  ['9'.repeat(501), 'Jane', 'Doe', 'Barre'],
  ['10', 'Jane', 'Doe', 'x'.repeat(10_001)],
);
const piece = fc
  .array(fc.oneof({ arbitrary: ordinary, weight: 8 }, { arbitrary: odd, weight: 1 }), { minLength: 1, maxLength: 5 })
  .map((rows) => ({ layout, firstLine: 2, text: rows.map((row) => `${textOfRow(row, ',')}\n`).join('') }));

test('pieces give the same fields, keys and rejects whether or not their rows are made', () => {
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
      const collector = new FieldCollector(source, header);
      const notes = pieces.map(pieceCollector(source, header, collector));
      const read = pieces.map(pieceReader(source, header));
      expect(read).toMatchObject(notes);
      expect(collector.table()).toEqual(
        fieldsOf(
          source,
          header,
          read.flatMap(({ rows }) => rows),
        ),
      );
    }),
    { seed: 1, numRuns: 400 },
  );
});
