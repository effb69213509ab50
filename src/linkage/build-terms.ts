import { hash32 } from '../normalize/hash.js';
import { combine, Counts } from './counts.js';
import type { Frequencies } from './frequencies.js';
import { gather, sharedArray, sharedCodes, sharedIntegers, type Codes } from './shared-arrays.js';
import type { HashedTerm, Term, TermRule } from './spec.js';
import { Dictionary, type Column, type Table } from './table.js';
import { textOf } from './terms.js';

type ColumnRule = Extract<TermRule, { column: unknown }>;

export const columnFor = ({ column }: ColumnRule, table: Table): Column | undefined =>
  typeof column === 'string' ? table.columns[column] : column(table);

/** A term that still has the codes of what it was made from. Where its own differ, `recoded` gives them. */
interface Draft {
  term: Term;
  recoded?: Uint32Array;
}

/** What terms are made from. */
export interface TermInputs {
  /** The terms that come from the table's columns, in its own order. */
  read: Record<string, Draft>;
  /** Where each of the table's rows moves to, if they move. */
  rowOf?: Uint32Array;
  /** The terms that have been built. */
  terms: Record<string, Term>;
  /** The term that no row has. */
  empty: Term;
}

/** Reads the terms that come from columns. Only the thread that holds the table can. */
export function readTerms(rules: Record<string, TermRule>, table: Table): TermInputs {
  const read: TermInputs['read'] = {};
  for (const [name, rule] of Object.entries(rules)) {
    const column = 'column' in rule && columnFor(rule, table);
    if (!column) continue;
    const { clean } = rule;
    read[name] = clean
      ? draftOf(
          column.codes,
          column.values.map((value) => value && clean(value)),
        )
      : { term: termOfTexts(column.codes, column.values) };
  }
  return { read, terms: {}, empty: termOfTexts(sharedCodes(table.size, 1), ['']) };
}

/** The names of the terms in rounds, each of which needs only those before it. */
export function inRounds(rules: Record<string, TermRule>): string[][] {
  const rounds: string[][] = [];
  for (const [name, rule] of Object.entries(rules)) {
    const needed = 'from' in rule ? [rule.from] : 'all' in rule ? [...rule.all, ...(rule.optional ?? [])] : [];
    const round = rounds.findLastIndex((names) => names.some((other) => needed.includes(other))) + 1;
    (rounds[round] ??= []).push(name);
  }
  return rounds;
}

/** A term without its shares. */
export function buildTerm(name: string, rule: TermRule, inputs: TermInputs, frequencies: Frequencies): Term {
  const { read, rowOf, terms, empty } = inputs;
  if ('column' in rule) {
    return name in read ? settle(read[name], rowOf) : empty;
  }
  if ('from' in rule) {
    const parent = terms[rule.from];
    if (parent.isEmpty) return empty;
    const wordShare = (word: string) => frequencies.wordShare(rule.from, word);
    const texts = new Array<string>(parent.hashes.length);
    for (let code = 0; code < texts.length; code++) {
      texts[code] = code === 0 ? '' : rule.derive(textOf(parent, code), wordShare);
    }
    return settle(draftOf(parent.codes, texts));
  }
  const [all, optional] = [rule.all, rule.optional ?? []].map((names) => names.map((part) => terms[part]));
  return all.some((part) => part.isEmpty) ? empty : termOfParts(all, optional);
}

function draftOf(codes: Codes, texts: readonly string[]): Draft {
  const dictionary = new Dictionary();
  const recoded = dictionary.codeAll(texts.length, (code) => texts[code]);
  const isSame = dictionary.values.length === texts.length;
  return { term: termOfTexts(codes, dictionary.values), recoded: isSame ? undefined : recoded };
}

function settle({ term, recoded }: Draft, rowOf?: Uint32Array): Term {
  if (!recoded && !rowOf) return term;
  const codes = sharedCodes(term.codes.length, term.hashes.length);
  if (rowOf) scatterCodes(term.codes, recoded, rowOf, codes);
  else if (recoded) gather(recoded, term.codes, codes);
  return withShares({ ...term, codes }, term);
}

function scatterCodes(codes: Codes, recoded: Uint32Array | undefined, rowOf: Uint32Array, into: Codes): void {
  for (let at = 0; at < codes.length; at++) {
    if (codes[at] !== 0) into[rowOf[at]] = recoded ? recoded[codes[at]] : codes[at];
  }
}

const NO_SHARES = new Float32Array(1);

function termOfTexts(codes: Codes, texts: readonly string[]): Term {
  const hashes = sharedIntegers(texts.length);
  const starts = sharedIntegers(texts.length + 1);
  for (let code = 1; code < texts.length; code++) {
    hashes[code] = hash32(texts[code]) || 1;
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
export function mixInto(keys: Uint32Array, { codes, hashes }: HashedTerm, isRequired: boolean): void {
  for (let row = 0; row < keys.length; row++) {
    if (keys[row] === 0) continue;
    const hash = hashes[codes[row]];
    keys[row] = hash === 0 && isRequired ? 0 : combine(keys[row], hash);
  }
}

type Shares = Pick<Term, 'shares' | 'leastShare'>;

const UNCOUNTED: Shares = { shares: NO_SHARES, leastShare: 1 };

export function sharesOf(name: string, rule: TermRule, hashes: Uint32Array, frequencies: Frequencies): Shares {
  if (!rule.typicalShare) return UNCOUNTED;
  const { total, least, of } = frequencies.sharesOf(name, rule.typicalShare);
  if (total === 0 && hashes.length === 1) return UNCOUNTED;
  const shares = sharedArray<Float32Array>(Float32Array, hashes.length);
  const known = rule.knownShares && byHash(rule.knownShares);
  for (let code = 1; code < hashes.length; code++) shares[code] = of(hashes[code], known?.get(hashes[code] >>> 2));
  return { shares, leastShare: least };
}

/** It names each property, so that hot loops see one shape. */
export const withShares = ({ codes, hashes, text, starts, isEmpty }: Term, { shares, leastShare }: Shares): Term => ({
  codes,
  hashes,
  shares,
  leastShare,
  text,
  starts,
  isEmpty,
});

const hashedShares = new WeakMap<object, Map<number, number>>();

/** Keyed by 30 bits of the hash, which a Map holds without boxing. */
function byHash(shares: ReadonlyMap<string, number>): Map<number, number> {
  if (!hashedShares.has(shares)) {
    hashedShares.set(shares, new Map([...shares].map(([text, share]) => [hash32(text) >>> 2, share])));
  }
  return hashedShares.get(shares) as Map<number, number>;
}
