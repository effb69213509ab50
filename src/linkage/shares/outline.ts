// What counting and blocking need of a share of the rows: a few numbers for each, and no text.
import { contentHasher } from '../blocking.js';
import { Crew } from '../crew.js';
import { Frequencies, type Sightings } from '../frequencies.js';
import type { Mentions } from '../mentions.js';
import { prepare } from '../prepare.js';
import type { BlockingKeys } from '../resolver.js';
import { concatIntegers, gathered, scatter, sequence } from '../shared-arrays.js';
import type { LinkageSpec } from '../spec.js';

/** The arrays are in the order of the mentions. */
export interface Outline {
  sightings: Sightings[];
  /** The terms that any row has. */
  filled: string[];
  /** By each term that blocking reads. */
  hashes: Record<string, Uint32Array>;
  identity: Uint32Array;
  content: Uint32Array;
  /** Rows that share an identifier have a key in common. */
  ties: BlockingKeys;
}

/** @param words The counts of words in all the data. */
export async function outlineOf(declared: LinkageSpec, mentions: Mentions, words: Frequencies): Promise<Outline> {
  const sightings: Sightings[] = [];
  const { spec, rows, order } = await prepare(new Crew(declared, 1, 0), declared, mentions, words, sightings);
  const hashesOf = (name: string) => scatter(gathered(rows.terms[name].hashes, rows.terms[name].codes), order);
  const blockedOn = new Set(spec.blocking.flatMap(({ on, splitBy }) => [...on, ...splitBy]));
  const all = sequence(rows.size);
  const identifiers = spec.identifiers.map(({ term }) => hashesOf(term));
  return {
    sightings,
    filled: Object.keys(rows.terms).filter((name) => !rows.terms[name].isEmpty),
    hashes: Object.fromEntries(Array.from(blockedOn, (name) => [name, hashesOf(name)])),
    identity: scatter(rows.identity, order),
    content: scatter(all.map(contentHasher(spec, rows)), order),
    ties: {
      rows: concatIntegers(identifiers.map((hashes) => all.filter((row) => hashes[row] !== 0))),
      keys: concatIntegers(identifiers.map((hashes) => hashes.filter((hash) => hash !== 0))),
    },
  };
}

export const countsWords = ({ terms }: LinkageSpec): boolean => Object.values(terms).some((rule) => rule.countWords);

/** The counts that `outlineOf` must be given, since terms are derived from them. */
export async function wordSightings(spec: LinkageSpec, mentions: Mentions): Promise<Sightings[]> {
  const needed = Object.entries(spec.terms).filter(
    ([name, rule]) => rule.countWords || spec.countedOnceBy.includes(name),
  );
  const unused = { comparisons: [], blocking: [], blockedWithCompared: [], identifiers: [], exclusive: [] };
  const wordsOnly = { ...spec, ...unused, terms: Object.fromEntries(needed) };
  const { sightings } = await outlineOf(wordsOnly, mentions, new Frequencies());
  return sightings.filter(({ ofWords }) => ofWords);
}
