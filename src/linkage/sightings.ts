import { hash32 } from '../normalize/hash.js';
import { sumOf } from '../normalize/sum.js';
import { wordsOf, type Sightings } from './frequencies.js';
import { endOfRun, KeySorter } from './key-sort.js';
import { concatIntegers } from './shared-arrays.js';
import type { Term, TermRule } from './spec.js';
import { textOf } from './terms.js';

/** Counts the entities that have each of a term's values, and each of its words, as far as its rule asks. */
export function countSightings(name: string, rule: TermRule, term: Term, entities: Uint32Array): Sightings[] {
  if (term.isEmpty || !(rule.typicalShare || rule.countWords)) return [];
  const byCode = entitiesByCode(term, entities);
  const total = byCode.reduce((sum, count) => sum + count, 0);
  // Texts that share a hash count as one, as they must where the counts of several shares are added up.
  const byHash = 'all' in rule ? { hashes: term.hashes, counts: byCode } : summed(term.hashes.slice(), byCode.slice());
  const values = { name, total, ofHousehold: rule.ofHousehold, ...byHash };
  if (!rule.countWords) return [values];

  const [hashes, counts]: number[][] = [[], []];
  for (let code = 1; code < byCode.length; code++) {
    for (const word of new Set(textOf(term, code).split(' '))) {
      hashes.push(hash32(word) || 1);
      counts.push(byCode[code]);
    }
  }
  const byWord = summed(new Uint32Array(hashes), new Uint32Array(counts));
  return [values, { name: wordsOf(name), total, ofWords: true, ...byWord }];
}

/** The sightings of one term in shares that have no entity in common. */
export const addSightings = (shares: readonly Sightings[]): Sightings => ({
  ...shares[0],
  total: sumOf(shares, ({ total }) => total),
  ...summed(concatIntegers(shares.map(({ hashes }) => hashes)), concatIntegers(shares.map(({ counts }) => counts))),
});

function entitiesByCode({ codes, hashes }: Term, entities: Uint32Array): Uint32Array {
  // For each code: its sightings, then the entity that last showed it.
  const tally = new Uint32Array(2 * hashes.length);
  for (let row = 0; row < codes.length; row++) {
    const slot = 2 * codes[row];
    tally[slot] += +(tally[slot + 1] !== entities[row]);
    tally[slot + 1] = entities[row];
  }
  const byCode = new Uint32Array(hashes.length);
  for (let code = 1; code < hashes.length; code++) byCode[code] = tally[2 * code];
  return byCode;
}

/** Adds up the counts of equal hashes, in place. */
function summed(hashes: Uint32Array, counts: Uint32Array): Pick<Sightings, 'hashes' | 'counts'> {
  new KeySorter().sort(hashes, counts);
  let kept = 0;
  for (let start = 0, end; start < hashes.length; start = end) {
    end = endOfRun(hashes, start);
    let sum = 0;
    for (let at = start; at < end; at++) sum += counts[at];
    hashes[kept] = hashes[start];
    counts[kept++] = sum;
  }
  return { hashes: hashes.subarray(0, kept), counts: counts.subarray(0, kept) };
}
