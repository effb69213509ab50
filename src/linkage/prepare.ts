import { hash32 } from '../normalize/hash.js';
import { buildTerm, columnFor, inRounds, readTerms, sharesOf, withShares } from './build-terms.js';
import { recordHashes, sourceExclusions, type Exclusion } from './conflicts.js';
import { combine } from './counts.js';
import type { Crew } from './crew.js';
import { extraColumns, withExtraColumns } from './extra-columns.js';
import { Frequencies, type Sightings } from './frequencies.js';
import { contentAt, LOW_TRUST, type Mentions } from './mentions.js';
import type { SortColumn } from './row-order.js';
import { scatter, sequence, sharedArray, sharedIntegers } from './shared-arrays.js';
import type { LinkageSpec, Term } from './spec.js';
import type { Column, Table } from './table.js';
import { hashAt } from './terms.js';

/** Rows ready to compare. It is plain data, mostly in shared memory, so that any thread can work on it. */
export interface Rows {
  size: number;
  extraColumns: string[];
  terms: Record<string, Term>;
  /** A hash of source, key and part, and of content where keys are shared: it orders rows whatever their positions. */
  identity: Uint32Array;
  /** Bit `i` is set where the row has what comparison `i` needs. */
  filled: Uint32Array;
  lowTrust: Uint8Array;
  exclusions: Exclusion[];
}

/** What blocking and training must know of all the data, of which the rows at hand may be a sample. */
export interface Extent {
  size: number;
  has(term: string): boolean;
}

export const extentOf = ({ size, terms }: Rows): Extent => ({ size, has: (term) => !terms[term].isEmpty });

export interface Prepared {
  /** With the data's extra columns. */
  spec: LinkageSpec;
  rows: Rows;
  frequencies: Frequencies;
  /** The mention that each row is. */
  order: Uint32Array;
}

/**
 * Sorts the rows by name, which counting needs, and which keeps most candidates near each other in memory. Without
 * stored frequencies it counts them. Where the mentions are a share of the data, `stored` has the counts of words, and
 * the share's own counts are added to `tally`.
 */
export async function prepare(
  crew: Crew,
  declared: LinkageSpec,
  mentions: Mentions,
  stored?: Frequencies,
  tally?: Sightings[],
): Promise<Prepared> {
  const { table } = mentions;
  const columns = extraColumns(Object.keys(table.columns));
  const spec = withExtraColumns(declared, columns);
  const frequencies = stored ?? new Frequencies();
  const sighted = stored ? tally : [];
  const about = (names: string[]) => ({ names, extraColumns: columns, counts: frequencies.counts.slots });

  const sorting = crew.start('sort', { size: table.size, columns: sortColumns(spec, table) }, 1);
  const { read, terms, empty } = readTerms(spec.terms, table);
  const records = recordHashes(mentions);
  const [{ order, rowOf, entities }] = await sorting();

  for (const [round, names] of inRounds(spec.terms).entries()) {
    const inputs = { read: round === 0 ? read : {}, rowOf, terms, empty, entities: sighted && entities };
    const built = await crew.run('terms', { ...about(names), ...inputs }, names.length);
    built.forEach(({ term, sightings }, at) => {
      terms[names[at]] = term;
      for (const counted of sightings) {
        if (!stored && counted.ofWords) frequencies.record(counted);
        else sighted?.push(counted);
      }
    });
  }
  if (!stored) {
    frequencies.recordRows(table.size);
    for (const counted of sighted ?? []) frequencies.record(counted);
  }

  const names = Object.keys(terms);
  const sharing = crew.start(
    'shares',
    { ...about(names), hashes: names.map((name) => terms[name].hashes) },
    names.length,
  );
  const rows = rowsOf(spec, mentions, terms, rowOf, records);
  (await sharing()).forEach((shares, at) => (terms[names[at]] = withShares(terms[names[at]], shares)));
  return { spec, rows, frequencies, order };
}

/** The mentions in their own order, to be weighed by a stored model in this thread. */
export function prepareInPlace(declared: LinkageSpec, mentions: Mentions, frequencies: Frequencies): Prepared {
  const { table } = mentions;
  const spec = withExtraColumns(declared, extraColumns(Object.keys(table.columns)));
  const inputs = readTerms(spec.terms, table);
  for (const [name, rule] of Object.entries(spec.terms)) {
    const term = buildTerm(name, rule, inputs, frequencies);
    inputs.terms[name] = withShares(term, sharesOf(name, rule, term.hashes, frequencies));
  }
  const order = sequence(table.size);
  return { spec, rows: rowsOf(spec, mentions, inputs.terms, order, recordHashes(mentions)), frequencies, order };
}

function rowsOf(
  spec: LinkageSpec,
  mentions: Mentions,
  terms: Rows['terms'],
  rowOf: Uint32Array,
  records: Uint32Array,
): Rows {
  const { table } = mentions;
  const identity = sharedIntegers(table.size);
  const lowTrust = sharedArray<Uint8Array>(Uint8Array, table.size);
  const isAmbiguous = mentions.sources.map(({ hasSharedKeys }) => hasSharedKeys);
  const leastTrusted = Math.round(100 * LOW_TRUST);
  for (let mention = 0; mention < table.size; mention++) {
    const hash = combine(records[mention], mentions.part[mention]);
    identity[rowOf[mention]] = isAmbiguous[mentions.source[mention]]
      ? hash32(contentAt(mentions, mention), hash)
      : hash;
    if (mentions.trust[mention] < leastTrusted) lowTrust[rowOf[mention]] = 1;
  }
  const exclusions = [
    ...termExclusions(spec, terms, lowTrust),
    ...sourceExclusions(mentions, records).map(({ rule, values, scopes }) => ({
      rule,
      values: scatter(values, rowOf),
      scopes: scopes && scatter(scopes, rowOf),
    })),
  ];
  const filled = filledComparisons(spec, terms, table.size);
  const columns = extraColumns(Object.keys(table.columns));
  return { size: table.size, extraColumns: columns, terms, identity, filled, lowTrust, exclusions };
}

/** Rows that are equal in these count as one entity. */
export const entityColumns = (spec: LinkageSpec, table: Table): Column[] =>
  spec.countedOnceBy.flatMap((name) => {
    const rule = spec.terms[name];
    if (!('column' in rule)) throw new Error(`${name} is not made from a column, so rows cannot be counted by it`);
    return columnFor(rule, table) ?? [];
  });

const sortColumns = (spec: LinkageSpec, table: Table): SortColumn[] =>
  entityColumns(spec, table).map(({ codes, values }) => ({ codes, distinct: values.length }));

function termExclusions(spec: LinkageSpec, terms: Rows['terms'], lowTrust: Uint8Array): Exclusion[] {
  const hashesOf = (term: Term, trustedOnly: boolean) => {
    const hashes = sharedIntegers(lowTrust.length);
    for (let row = 0; row < hashes.length; row++) if (!trustedOnly || !lowTrust[row]) hashes[row] = hashAt(term, row);
    return hashes;
  };
  // A low-trust record's identifier may be made up, so it keeps nothing apart.
  const identifiers = spec.identifiers.flatMap(({ term, exclusive }) => {
    if (!exclusive || terms[term].isEmpty) return [];
    const scopes = exclusive === true ? undefined : hashesOf(terms[exclusive.within], false);
    return [{ rule: term, values: hashesOf(terms[term], true), scopes }];
  });
  const present = spec.exclusive.filter(({ term }) => !terms[term].isEmpty);
  return [...identifiers, ...present.map(({ rule, term }) => ({ rule, values: hashesOf(terms[term], false) }))];
}

function filledComparisons(spec: LinkageSpec, terms: Rows['terms'], size: number): Uint32Array {
  const filled = sharedIntegers(size);
  spec.comparisons.forEach((comparison, index) => {
    for (const { codes, isEmpty } of comparison.terms.map((name) => terms[name])) {
      if (isEmpty) continue;
      for (let row = 0; row < size; row++) filled[row] |= +(codes[row] !== 0) << index;
    }
  });
  return filled;
}
