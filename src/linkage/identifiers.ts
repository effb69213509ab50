import { STEWARD_RULE } from './conflicts.js';
import type { ConstrainedClusters } from './constrained-clusters.js';
import { EdgeList, type Edges } from './edges.js';
import { SHARED_KEY } from './extra-columns.js';
import type { Judge } from './judge.js';
import { endOfRun, KeySorter } from './key-sort.js';
import { IDENTIFIER_WEIGHT } from './methods.js';
import type { DoubtfulPair } from './resolver.js';
import { probabilityOf } from './scorer.js';
import type { Term } from './spec.js';
import { hashAt, textAt } from './terms.js';

/** A value that more different entities than this share identifies none of the rest. */
const MOST_HOLDERS = 8;

export interface IdentifierLinks {
  /** Pairs that were joined. */
  joined: Edges;
  /** Pairs with a low-trust row, which joins only where exactly one entity fits. */
  offered: Edges;
  disputed: DoubtfulPair[];
}

/** Joins the rows that share an identifier, an enforced link or a key, as far as names and conflicts allow. */
export function linkIdentifiers(judge: Judge, clusters: ConstrainedClusters, settled?: Int32Array): IdentifierLinks {
  const { spec, rows, methods, scorer } = judge;
  const [joined, offered] = [new EdgeList(), new EdgeList()];
  const disputed: DoubtfulPair[] = [];

  spec.identifiers.forEach(({ term: name, names }, index) => {
    const term = rows.terms[name];
    const method = methods.firstIdentifier + index;
    /** True when `row` needs no further holder. */
    const offer = (holder: number, row: number): boolean => {
      if (textAt(term, holder) !== textAt(term, row)) return false;
      if (settled && settled[holder] >= 0 && settled[row] >= 0) return settled[holder] === settled[row];
      const isHonoured = judge.honours(index, holder, row);
      if (isHonoured && name !== SHARED_KEY && judge.hasLowTrust(holder, row)) {
        if (!judge.conflicts.ofRows(holder, row)) offered.add(holder, row, IDENTIFIER_WEIGHT, method);
        return false;
      }
      const rule = isHonoured ? clusters.join(holder, row) : 'name';
      if (!rule) joined.add(holder, row, Infinity, method);
      else if (rule !== STEWARD_RULE && (isHonoured || names !== 'agree') && !judge.hasLowTrust(holder, row)) {
        const probability = probabilityOf(scorer.weigh([holder], [row]));
        disputed.push({ left: holder, right: row, probability, reason: 'key_conflict' });
      }
      return !rule;
    };
    for (const group of rowsSharing(term)) {
      group.sort((a, b) => rows.lowTrust[a] - rows.lowTrust[b] || rows.identity[a] - rows.identity[b]);
      const holders: number[] = [];
      for (const row of group) {
        if (!holders.some((holder) => offer(holder, row)) && holders.length < MOST_HOLDERS) holders.push(row);
      }
    }
  });
  return { joined: joined.toEdges(), offered: offered.toEdges(), disputed };
}

function* rowsSharing(term: Term): Generator<number[]> {
  if (term.isEmpty) return;
  const having = new Uint32Array(term.codes.length);
  const hashes = new Uint32Array(term.codes.length);
  let count = 0;
  for (let row = 0; row < having.length; row++) {
    hashes[count] = hashAt(term, row);
    if (hashes[count] !== 0) having[count++] = row;
  }
  new KeySorter().sort(hashes, having, 0, count);
  for (let start = 0, end; start < count; start = end) {
    end = endOfRun(hashes, start, count);
    if (end - start > 1) yield Array.from(having.subarray(start, end));
  }
}
