import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concatMentions } from '../../src/linkage/mentions.js';
import { concatPacked, packMentions } from '../../src/linkage/packed.js';
import { tableOf, valueAt } from '../../src/linkage/table.js';
import { Dictionary } from '../../src/normalize/dictionary.js';

test('a dictionary keeps similar values apart, one by one and in bulk', () => {
  const values = Array.from({ length: 300_000 }, (_, n) => (n % 2 ? `${n}` : n.toString(2).replaceAll('1', 'é')));
  const dictionary = new Dictionary();
  const codes = dictionary.codeAll(values.length, (at) => values[at]);
  expect(values.filter((value, at) => codes[at] !== at + 1 || dictionary.code(value) !== at + 1)).toEqual([]);
  expect(dictionary.code('')).toBe(0);
});

test('mentions joined after packing hold what they held apart', () => {
  const row = fc.dictionary(fc.constantFrom('city', 'state'), fc.string({ unit: 'grapheme', maxLength: 2 }));
  const mentionsOf = (rows, at) => ({
    table: tableOf(rows),
    sources: [{ name: `source ${at % 2}` }],
    source: new Uint16Array(rows.length),
    keys: rows.map((_, n) => `${at}-${n}`),
    part: new Uint8Array(rows.length),
    record: Uint32Array.from(rows.keys()),
    trust: new Uint8Array(rows.length),
  });
  fc.assert(
    fc.property(fc.array(fc.array(row)), (pieces) => {
      const whole = concatPacked(pieces.map(mentionsOf).map(packMentions));
      expect(whole.keys).toEqual(concatMentions(pieces.map(mentionsOf)).keys);
      expect(pieces.flat().map((_, at) => valueAt(whole.table, 'city', at))).toEqual(
        pieces.flat().map(({ city }) => city ?? ''),
      );
    }),
    { seed: 1 },
  );
});
