import { conformBatch } from '../../src/kinds/conform.js';
import { KINDS } from '../../src/kinds/registry.js';
import { concatMentions } from '../../src/linkage/mentions.js';
import { DEFAULT_THRESHOLDS } from '../../src/linkage/resolver.js';
import { tableOf } from '../../src/linkage/table.js';

/** Conforms sources given as `{ name: rows }`. Each row has an `id`; a source whose name starts with `ai` has low trust. */
export function mentionsOf(kind, sources, sourceKind = kind) {
  const batches = Object.entries<any[]>(sources).map(([name, rows]) => ({
    source: {
      ...{ name, kind: sourceKind, trust: name.startsWith('ai') ? 0.6 : 1, country: 'US', nameOrder: 'given-first' },
      ...{ oneRowPerEntity: name.startsWith('unique'), matchTarget: false, hasSharedKeys: false, addressRole: '' },
    },
    fields: tableOf(rows),
    keys: rows.map((row) => row.id),
    records: Uint32Array.from(rows.keys()),
  }));
  return concatMentions(batches.map((batch) => conformBatch(batch as any, [KINDS[kind]])[kind]));
}

/** Resolves the sources. Decisions and the result speak of rows by their `id`. */
export async function resolveRows(
  kind,
  sources,
  { same = [], different = [], settled = {}, sourceKind = kind }: any = {},
) {
  const mentions = mentionsOf(kind, sources, sourceKind);
  const { keys } = mentions;
  const rowsOf = (pairs) => pairs.map((pair) => pair.map((id) => keys.indexOf(id)));
  const constraints = {
    same: rowsOf(same),
    different: rowsOf(different),
    settled: Int32Array.from(keys, (id) => settled[id] ?? -1),
  };
  const resolution = await KINDS[kind].resolver.resolve(mentions, {
    thresholds: DEFAULT_THRESHOLDS,
    constraints,
    threads: 1,
  });
  const { cluster, method, probability, review } = resolution;
  const mates = (id) => keys.filter((other, row) => other !== id && cluster[row] === cluster[keys.indexOf(id)]).sort();
  return {
    mates,
    groups: [...new Set(keys.map((id) => [id, ...mates(id)].sort().join(' ')))].sort(),
    basis: (id) => [
      method.values[method.codes[keys.indexOf(id)]],
      Math.round(100 * probability[keys.indexOf(id)]) / 100,
    ],
    review: review.map(({ left, right, reason }) => `${[keys[left], keys[right]].sort().join(' ')} ${reason}`).sort(),
  };
}
