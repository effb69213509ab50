import type { Input } from '../../ingest/read/input.js';
import { openTable } from '../../ingest/read/open-table.js';
import { pairwiseAccuracy, type Accuracy } from '../../linkage/accuracy.js';
import type { Mentions } from '../../linkage/mentions.js';
import { thresholdsAt } from '../../linkage/resolver.js';
import { Dictionary } from '../../normalize/dictionary.js';
import { UserError } from '../../normalize/errors.js';
import { dedupe, type DedupeOptions } from './dedupe.js';

const SWEEP = [0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99];

/** Records whose entities are known. A record's code, less 1, is its index in `entities`. */
export interface Truth {
  records: Dictionary;
  entities: Uint32Array;
}

/** Calls `visit` with each row's source and key, and its value in `column` where it has one. */
async function readLabels(input: Input, column: string, visit: (record: string, label: string) => void): Promise<void> {
  const table = await openTable(input);
  const [source, key, label] = ['source', 'source_pk', column].map((name) => {
    const at = table.header.findIndex((heading) => heading.trim().toLowerCase() === name.toLowerCase());
    if (at < 0) throw new UserError(`${input.name} has no column "${name}"; it has ${table.header.join(', ')}`);
    return at;
  });
  for await (const { rows } of table.rows()) {
    for (const row of rows)
      if (row[label].trim()) visit(`${row[source].trim()}\t${row[key].trim()}`, row[label].trim());
  }
}

export async function readTruth(input: Input, column: string): Promise<Truth> {
  const [records, labels] = [new Dictionary(), new Dictionary()];
  const entities: number[] = [];
  await readLabels(input, column, (record, label) => (entities[records.code(record) - 1] ??= labels.code(label)));
  return { records, entities: Uint32Array.from(entities) };
}

function measure({ entities }: Truth, found: Uint32Array): Accuracy & { records: number; omitted: number } {
  const omitted = found.reduce((count, group) => count + Number(group === 0), 0);
  if (omitted === found.length)
    throw new UserError('The truth file names none of these records by source and source_pk');
  return { ...pairwiseAccuracy(entities, found), records: found.length, omitted };
}

/** Scores a file that `dedupe` or `export graph` wrote. A record that it leaves out counts as alone. */
export async function evaluateClusters(truth: Truth, input: Input) {
  const found = new Uint32Array(truth.entities.length);
  const ids = new Dictionary();
  await readLabels(input, 'resolved_id', (record, id) => {
    const at = truth.records.code(record) - 1;
    if (at < found.length) found[at] ||= ids.code(id);
  });
  return measure(truth, found);
}

/** Resolves the files, then clusters them again at each threshold with the weights that were learned. */
export async function sweepThresholds(truth: Truth, files: Parameters<typeof dedupe>[0], options: DedupeOptions) {
  const { match: chosen } = options.thresholds;
  const thresholds = [...new Set([...SWEEP, chosen])].sort((a, b) => a - b);
  const sweep = thresholds.map((match) => ({ match, found: new Uint32Array(truth.entities.length) }));
  const indexOf = ({ sources, source, keys }: Mentions) =>
    Uint32Array.from(keys, (key, row) => truth.records.code(`${sources[source[row]].name}\t${key}`) - 1);
  let clusters = 1;
  await dedupe(files, {
    ...options,
    async onResolved({ resolver }, mentions, resolution) {
      const places = indexOf(mentions);
      for (const { match, found } of sweep) {
        const again = {
          ...options,
          thresholds: thresholdsAt(match),
          constraints: { same: [], different: [] },
          pinned: resolution.model.parameters,
        };
        const { cluster } =
          match === chosen && !resolver.followsRules ? resolution : await resolver.resolve(mentions, again);
        places.forEach((at, row) => at < found.length && (found[at] ||= clusters + cluster[row]));
      }
      clusters += mentions.table.size;
    },
  });
  return sweep.map(({ match, found }) => ({ threshold: match, ...measure(truth, found) }));
}
