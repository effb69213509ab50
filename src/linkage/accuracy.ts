export interface Accuracy {
  precision: number;
  recall: number;
  f1: number;
  false_pairs: number;
  missed_pairs: number;
}

/** Pairwise accuracy. Both arrays give each record's group as a whole number; 0 in `found` is a record left alone. */
export function pairwiseAccuracy(truth: Uint32Array, found: Uint32Array): Accuracy {
  const alone = (record: number) => -1 - record;
  const span = truth.reduce((most, entity) => Math.max(most, entity), 0) + 1;
  const actual = pairsAmong(Float64Array.from(truth));
  const predicted = pairsAmong(Float64Array.from(found, (group, record) => group || alone(record)));
  const both = pairsAmong(
    Float64Array.from(found, (group, record) => (group ? group * span + truth[record] : alone(record))),
  );
  const ratio = (part: number, whole: number) => (whole === 0 ? 1 : Number((part / whole).toFixed(5)));
  return {
    precision: ratio(both, predicted),
    recall: ratio(both, actual),
    f1: ratio(2 * both, predicted + actual),
    false_pairs: predicted - both,
    missed_pairs: actual - both,
  };
}

function pairsAmong(groups: Float64Array): number {
  groups.sort();
  let pairs = 0;
  for (let at = 1, before = 0; at < groups.length; at++) {
    before = groups[at] === groups[at - 1] ? before + 1 : 0;
    pairs += before;
  }
  return pairs;
}
