import { buildTerms, columnFor } from './build-terms.js';
import { recordHashes, sourceExclusions, type Exclusion } from './conflicts.js';
import { combine } from './counts.js';
import { extraColumns, withExtraColumns } from './extra-columns.js';
import { Frequencies } from './frequencies.js';
import { LOW_TRUST, type Mentions } from './mentions.js';
import { scatter, sequence, sharedArray, sharedIntegers } from './shared-arrays.js';
import type { LinkageSpec, Term } from './spec.js';
import type { Column } from './table.js';
import { hashAt } from './terms.js';

/** Rows ready to compare. It is plain data, mostly in shared memory, so that any thread can work on it. */
export interface Rows {
  size: number;
  extraColumns: string[];
  terms: Record<string, Term>;
  /** A hash of source, key and part: it orders rows whatever their positions. */
  identity: Uint32Array;
  /** Bit `i` is set where the row has what comparison `i` needs. */
  filled: Uint32Array;
  lowTrust: Uint8Array;
  exclusions: Exclusion[];
}

export interface Prepared {
  /** With the data's extra columns. */
  spec: LinkageSpec;
  rows: Rows;
  frequencies: Frequencies;
  /** The mention that each row is. */
  order: Uint32Array;
}

/**
 * Without stored frequencies it counts them. Unless told to keep their order, it sorts the rows by name, which counting
 * needs, and which keeps most candidates near each other in memory.
 */
export function prepare(declared: LinkageSpec, mentions: Mentions, stored?: Frequencies, keepOrder = false): Prepared {
  const { table } = mentions;
  const columns = extraColumns(Object.keys(table.columns));
  const spec = withExtraColumns(declared, columns);
  const frequencies = stored ?? new Frequencies();
  if (!stored) frequencies.recordRows(table.size);
  const { order, entities } = keepOrder
    ? { order: sequence(table.size), entities: undefined }
    : sortRows(spec, mentions);
  const rowOf = scatter(sequence(table.size), order);
  const terms = buildTerms(spec.terms, table, rowOf, frequencies, stored ? undefined : entities);

  const records = recordHashes(mentions);
  const identity = sharedIntegers(table.size);
  const lowTrust = sharedArray<Uint8Array>(Uint8Array, table.size);
  const leastTrusted = Math.round(100 * LOW_TRUST);
  for (let mention = 0; mention < table.size; mention++) {
    identity[rowOf[mention]] = combine(records[mention], mentions.part[mention]);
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
  const rows = { size: table.size, extraColumns: columns, terms, identity, filled, lowTrust, exclusions };
  return { spec, rows, frequencies, order };
}

/** Sorts by `countedOnceBy`, and numbers from 1 the runs of rows that are equal in it. */
function sortRows(spec: LinkageSpec, { table }: Mentions): { order: Uint32Array; entities: Uint32Array } {
  const columns = spec.countedOnceBy.flatMap((name): Column[] => {
    const rule = spec.terms[name];
    if (!('column' in rule)) throw new Error(`${name} is not made from a column, so rows cannot be counted by it`);
    const column = columnFor(rule, table);
    return column ? [column] : [];
  });
  let order = sequence(table.size);
  for (const column of columns.toReversed()) order = sortByCode(order, column);
  const entities = new Uint32Array(table.size);
  for (const { codes } of columns) {
    for (let row = 0, before = -1; row < order.length; row++) {
      const code = codes[order[row]];
      if (code !== before) entities[row] = 1;
      before = code;
    }
  }
  if (columns.length === 0) entities.fill(1);
  for (let row = 1; row < entities.length; row++) entities[row] += entities[row - 1];
  return { order, entities };
}

function sortByCode(order: Uint32Array, { codes, values }: Column): Uint32Array {
  const next = new Uint32Array(values.length + 1);
  for (let row = 0; row < codes.length; row++) next[codes[row] + 1]++;
  for (let code = 0; code < values.length; code++) next[code + 1] += next[code];
  const sorted = new Uint32Array(order.length);
  for (let at = 0; at < order.length; at++) sorted[next[codes[order[at]]]++] = order[at];
  return sorted;
}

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
    for (const { codes, hashes, isEmpty } of comparison.terms.map((name) => terms[name])) {
      if (isEmpty) continue;
      for (let row = 0; row < size; row++) if (hashes[codes[row]] !== 0) filled[row] |= 1 << index;
    }
  });
  return filled;
}
