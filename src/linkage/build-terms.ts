import { hash32 } from '../normalize/hash.js';
import { combine, Counts } from './counts.js';
import { wordsOf, type Frequencies } from './frequencies.js';
import { scatter, sharedArray, sharedIntegers } from './shared-arrays.js';
import type { Term, TermRule } from './spec.js';
import type { Column, Table } from './table.js';
import { textOf } from './terms.js';

type ColumnRule = Extract<TermRule, { column: unknown }>;

export const columnFor = ({ column }: ColumnRule, table: Table): Column | undefined =>
  typeof column === 'string' ? table.columns[column] : column(table);

/** Where frequencies are to be counted: for each row, the number of the run of rows that count as one entity. */
type Entities = Uint32Array | undefined;

/** Works out the terms of the table's rows, moved to `rowOf`. With `entities` it also counts them into `frequencies`. */
export function buildTerms(
  rules: Record<string, TermRule>,
  table: Table,
  rowOf: Uint32Array,
  frequencies: Frequencies,
  entities: Entities,
): Record<string, Term> {
  const terms: Record<string, Term> = {};
  const empty = termOfTexts(sharedIntegers(rowOf.length), ['']);
  const build = (rule: TermRule): Term => {
    if ('column' in rule) {
      const column = columnFor(rule, table);
      if (!column) return empty;
      const { clean } = rule;
      const texts = clean ? column.values.map((value) => value && clean(value)) : column.values;
      return termOfTexts(scatter(column.codes, rowOf), texts);
    }
    if ('from' in rule) {
      const parent = terms[rule.from];
      if (parent.isEmpty) return empty;
      const wordShare = (word: string) => frequencies.wordShare(rule.from, word);
      const texts = new Array<string>(parent.hashes.length);
      for (let code = 0; code < texts.length; code++) {
        texts[code] = parent.hashes[code] === 0 ? '' : rule.derive(textOf(parent, code), wordShare);
      }
      return termOfTexts(parent.codes, texts);
    }
    const [all, optional] = [rule.all, rule.optional ?? []].map((names) => names.map((name) => terms[name]));
    return all.some((part) => part.isEmpty) ? empty : termOfParts(all, optional);
  };
  for (const [name, rule] of Object.entries(rules)) {
    const term = (terms[name] = build(rule));
    if (term.isEmpty) continue;
    if (entities && (rule.typicalShare || rule.countWords)) count(name, rule, term, entities, frequencies);
    if (rule.typicalShare) lookUpShares(term, rule, frequencies.sharesOf(name, rule.typicalShare));
  }
  return terms;
}

const NO_SHARES = new Float32Array(1);

function termOfTexts(codes: Uint32Array, texts: readonly string[]): Term {
  const hashes = sharedIntegers(texts.length);
  const starts = sharedIntegers(texts.length + 1);
  for (let code = 1; code < texts.length; code++) {
    if (texts[code] !== '') hashes[code] = hash32(texts[code]) || 1;
    starts[code + 1] = starts[code] + texts[code].length;
  }
  const text = texts.join('');
  return { codes, hashes, shares: NO_SHARES, leastShare: 1, text, starts, isEmpty: text === '' };
}

function termOfParts(all: Term[], optional: Term[]): Term {
  const codes = sharedIntegers(all[0].codes.length).fill(1);
  for (const part of [...all, ...optional]) mixInto(codes, part, all.includes(part));
  const codeOfHash = new Counts();
  let lastCode = 0;
  for (let row = 0; row < codes.length; row++) {
    const hash = codes[row];
    if (hash === 0) continue;
    codes[row] = codeOfHash.get(hash);
    if (codes[row] === 0) codeOfHash.add(hash, (codes[row] = ++lastCode));
  }
  const hashes = sharedIntegers(lastCode + 1);
  codeOfHash.forEach((hash, code) => (hashes[code] = hash));
  const starts = new Uint32Array(0);
  return { codes, hashes, shares: NO_SHARES, leastShare: 1, text: '', starts, isEmpty: lastCode === 0 };
}

/** Mixes a term into each row's key. A key that is 0 stays so, and becomes so where a required term is missing. */
export function mixInto(keys: Uint32Array, { codes, hashes }: Term, isRequired: boolean): void {
  for (let row = 0; row < keys.length; row++) {
    if (keys[row] === 0) continue;
    const hash = hashes[codes[row]];
    keys[row] = hash === 0 && isRequired ? 0 : combine(keys[row], hash);
  }
}

function count(name: string, rule: TermRule, term: Term, entities: Uint32Array, frequencies: Frequencies): void {
  const { codes, hashes } = term;
  // For each code: its sightings, then the entity that last showed it.
  const tally = new Uint32Array(2 * hashes.length);
  for (let row = 0; row < codes.length; row++) {
    const slot = 2 * codes[row];
    if (tally[slot + 1] === entities[row]) continue;
    tally[slot + 1] = entities[row];
    tally[slot]++;
  }
  const values = Counts.sizedFor(hashes.length);
  const words = new Counts();
  let total = 0;
  for (let code = 1; code < hashes.length; code++) {
    if (hashes[code] === 0) continue;
    const sightings = tally[2 * code];
    total += sightings;
    values.add(hashes[code], sightings);
    if (!rule.countWords) continue;
    for (const word of new Set(textOf(term, code).split(' '))) words.add(hash32(word) || 1, sightings);
  }
  frequencies.record(name, values, total, rule.ofHousehold);
  if (rule.countWords) frequencies.record(wordsOf(name), words, total);
}

function lookUpShares(term: Term, { knownShares }: TermRule, shares: ReturnType<Frequencies['sharesOf']>): void {
  term.leastShare = shares.least;
  term.shares = sharedArray<Float32Array>(Float32Array, term.hashes.length);
  const known = knownShares && byHash(knownShares);
  for (let code = 1; code < term.hashes.length; code++) {
    const hash = term.hashes[code];
    term.shares[code] = shares.of(hash, known?.get(hash >>> 2));
  }
}

const hashedShares = new WeakMap<object, Map<number, number>>();

/** Keyed by 30 bits of the hash, which a Map holds without boxing. */
function byHash(shares: ReadonlyMap<string, number>): Map<number, number> {
  if (!hashedShares.has(shares)) {
    hashedShares.set(shares, new Map([...shares].map(([text, share]) => [hash32(text) >>> 2, share])));
  }
  return hashedShares.get(shares) as Map<number, number>;
}
