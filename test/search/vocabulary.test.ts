import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editDistance } from '../../src/normalize/edit-distance.js';
import { Vocabulary } from '../../src/search/names/vocabulary.js';

const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'я'), minLength: 1, maxLength: 6 });
const wordsOf = (entries) => entries.map((entry) => entry.word);

test('finds exactly the words that are one edit away, however the table has grown', () => {
  fc.assert(
    fc.property(fc.uniqueArray(word, { maxLength: 600, size: 'max' }), word, (words, typed) => {
      const vocabulary = new Vocabulary('person');
      for (const each of words) vocabulary.set(each, 1);
      const near = words.filter((each) => editDistance(typed, each, 1) === 1);
      expect(wordsOf(vocabulary.near(typed, 1))).toEqual(near.sort());
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('finds every word two edits from one that it does not know', () => {
  const vocabulary = new Vocabulary('person');
  vocabulary.set('stapleton', 1);
  for (const typed of ['stepletn', 'stpletn', 'steplaton', 'tsapletno', 'sstapletonn']) {
    expect(wordsOf(vocabulary.near(typed, 2))).toEqual(['stapleton']);
  }
});

test('completes with the commonest words first, and forgets a word that nobody has any longer', () => {
  const vocabulary = new Vocabulary('person');
  for (const [each, entities] of Object.entries({ smit: 1, smith: 9, smithers: 3, snow: 20 }))
    vocabulary.set(each, entities);
  expect(wordsOf(vocabulary.completions('sm', 2))).toEqual(['smith', 'smithers']);
  vocabulary.set('smith', 0);
  expect(wordsOf(vocabulary.completions('smit', 5))).toEqual(['smithers']);
  expect(vocabulary.near('smit', 1)).toEqual([]);
});
