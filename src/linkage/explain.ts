import { shareOf } from './entities.js';
import { NO_RULE, type Judge } from './judge.js';
import type { Explanation } from './resolver.js';
import { valueAt, type Table } from './table.js';

/** Takes a pair's weight apart. The rows must be in the table's order. */
export function explainPair(judge: Judge, table: Table, left: number, right: number): Explanation {
  const { scorer, methods, spec } = judge;
  const rule = judge.ruleFor(left, right);
  const modelOdds = scorer.weigh([left], [right]);
  const shown = (columns: string[]) => {
    const textAt = (row: number) => columns.flatMap((column) => valueAt(table, column, row) || []).join(' ');
    return { left: textAt(left), right: textAt(right) };
  };
  const fields = scorer.fields.flatMap(({ name, declared }, index) => {
    const level = scorer.levelOf(index);
    const values = shown(declared.shows);
    if (!level && !values.left && !values.right) return [];
    return {
      field: name,
      level: level?.name ?? 'no_evidence',
      weight: level ? Math.log2(scorer.ratios[index]) : 0,
      ...values,
    };
  });
  if (spec.lookalikes.length > 0) {
    const level = spec.lookalikes.map(({ name }) => name).join('_or_');
    fields.push({ field: 'lookalikes', level, weight: Math.log2(1 / scorer.rivalry()), left: '', right: '' });
  }
  const conflict = judge.conflicts.ofRows(left, right);
  const odds = methods.strengthen(modelOdds, rule);
  const matchType = methods.names[rule === NO_RULE ? scorer.matchType() : rule];
  if (rule !== NO_RULE) {
    const rules = [...spec.lowTrustScopes, { term: 'near_miss' }, ...spec.identifiers];
    const { term } = rules[rule - methods.firstScope];
    fields.push({ field: term, level: 'exact', weight: Math.log2(odds / modelOdds), ...shown([term]) });
  }
  return {
    prior: Math.log2(scorer.prior),
    fields,
    weight: Math.log2(odds),
    probability: shareOf(odds, odds),
    matchType,
    stoppedBy: conflict ?? (rule === NO_RULE ? scorer.stoppedBy : undefined),
    stopsOnlyPair: !conflict,
  };
}
