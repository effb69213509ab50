import { storedKeys } from './blocking.js';
import { entityOf, LOW_TRUST_THRESHOLD, oddsBetween, shareOf, type Entity } from './entities.js';

import { NO_RULE, type Judge } from './judge.js';
import type { Candidate, Match, Thresholds } from './resolver.js';

/** Weaker entities are not worth listing, unless the review threshold is lower still. */
const LISTED_FROM = 0.01;

interface Fit {
  row: number;
  odds: number;
  method: number;
}

/** Matches each open row by itself against the settled entities with which it shares a blocking key. */
export function matchRows(judge: Judge, settled: Int32Array, thresholds: Thresholds): Match[] {
  const { rows, keys } = storedKeys(judge);
  const openKeys = new Map<number, number[]>();
  const candidates = new Map<number, Map<number, number[]>>();
  const members = new Map<number, number[]>();
  settled.forEach((entity, row) => (entity < 0 ? candidates.set(row, new Map()) : append(members, entity, row)));
  rows.forEach((row, at) => settled[row] < 0 && append(openKeys, keys[at], row));
  rows.forEach((row, at) => {
    if (settled[row] < 0) return;
    for (const open of openKeys.get(keys[at]) ?? [])
      append(candidates.get(open) as Map<number, number[]>, settled[row], row);
  });

  const entities = new Map<number, Entity>();
  const entityAt = (number: number): Entity => {
    if (!entities.has(number)) entities.set(number, entityOf(judge, members.get(number) as number[]));
    return entities.get(number) as Entity;
  };
  return [...candidates].map(([open, byEntity]) => {
    const record = entityOf(judge, [open]);
    const fits = [...byEntity].map(([number, met]) => fitOf(judge, record, entityAt(number), met));
    return decide(judge, record, fits, thresholds);
  });
}

/** Adds a row to a key's list, unless it was the last one added. */
function append(lists: Map<number, number[]>, key: number, row: number): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [row]);
  else if (list.at(-1) !== row) list.push(row);
}

function fitOf(judge: Judge, record: Entity, entity: Entity, met: number[]): Fit {
  const { scorer, methods, rows } = judge;
  const [open] = record.rows;
  let best: Fit = { row: entity.witnesses[0], odds: -1, method: methods.firstScope - 1 };
  for (const row of met) {
    if (entity.isTrusted && rows.lowTrust[row]) continue;
    const rule = judge.ruleFor(open, row);
    const odds = methods.strengthen(scorer.pooled([open], [row]), rule);
    if (odds < best.odds || (odds === best.odds && rows.identity[row] > rows.identity[best.row])) continue;
    best = { row, odds, method: rule === NO_RULE ? scorer.matchType() : rule };
  }
  return { ...best, odds: oddsBetween(judge, record, entity, best.method) };
}

function decide({ methods, rows }: Judge, record: Entity, fits: Fit[], { match, review }: Thresholds): Match {
  const total = fits.reduce((sum, { odds }) => sum + odds, 0);
  const listed = fits
    .filter(({ odds }) => odds > 0 && shareOf(odds, odds) >= Math.min(LISTED_FROM, review))
    .sort((a, b) => b.odds - a.odds || rows.identity[a.row] - rows.identity[b.row]);
  const candidates = listed.map(({ row, odds, method }): Candidate => ({
    row,
    probability: shareOf(odds, total),
    matchType: methods.names[method],
  }));
  if (listed.length === 0) return { decision: 'none', reason: 'no_candidate', candidates };

  const [best] = listed;
  const alone = shareOf(best.odds, best.odds);
  const isTrusted = record.isTrusted && !rows.lowTrust[best.row];
  const byModel = isTrusted ? match : Math.max(match, LOW_TRUST_THRESHOLD);
  const bar = best.method >= methods.firstIdentifier ? LOW_TRUST_THRESHOLD : byModel;
  if (candidates[0].probability >= bar) return { decision: 'match', reason: candidates[0].matchType, candidates };
  if (alone < review) return { decision: 'none', reason: 'below_threshold', candidates };
  return {
    decision: 'review',
    reason: alone >= bar ? 'ambiguous' : alone >= match ? 'low_trust' : 'review_band',
    candidates,
  };
}
