import { compareMentions, selectMentions, type Mentions } from '../linkage/mentions.js';
import type { Match, Model, Thresholds } from '../linkage/resolver.js';
import { sumOf } from '../normalize/sum.js';
import type { Heirs } from './heirs.js';

export interface Scoring {
  /** The present entity of each row that retires now, and -1 for all others. */
  entities: Int32Array;
  model: Model;
  thresholds: Thresholds;
}

/** Each round can pass on one more row of an entity that had several edited. */
const ROUNDS = 4;
/** Of the rows that a source with no key loses and gains at once, the share that is taken to be edits. */
const EDITED_SHARE = 0.5;
/** So low that the resolver lists every candidate that a better prior could lift. */
const LISTED_FROM = 1e-9;

/** The new rows that share a blocking key with a retired one. */
function withinReach({ kind, mentions }: Heirs, olds: number[], news: number[], model: Model): number[] {
  const oldKeys = new Set(kind.resolver.blockingKeys(selectMentions(mentions, olds), model).keys);
  const { rows, keys } = kind.resolver.blockingKeys(selectMentions(mentions, news), model);
  return [...new Set(rows.filter((_, at) => oldKeys.has(keys[at])))].map((at) => news[at]);
}

/** The best candidate's probability when every candidate's odds are so many times as great. */
function lifted({ candidates }: Match, times: number): number {
  const total = sumOf(candidates, (candidate) => candidate.probability);
  return (times * candidates[0].probability) / (1 - total + times * total);
}

function pairInRounds(heirs: Heirs, { entities, model, thresholds }: Scoring, keylessSource?: number): void {
  const { kind, mentions } = heirs;
  const isInScope = (row: number) => keylessSource === undefined || mentions.source[row] === keylessSource;
  for (let round = 0; round < ROUNDS; round++) {
    const olds = heirs.unpairedOld().filter((old) => entities[old] >= 0 && isInScope(old));
    const unpaired = heirs.unpairedNew().filter(isInScope);
    if (olds.length === 0 || unpaired.length === 0) return;
    const news = withinReach(heirs, olds, unpaired, model).sort((a, b) => compareMentions(mentions, a, b));
    if (news.length === 0) return;
    const rows = [...olds, ...news];
    const pool: Mentions = selectMentions(mentions, rows);
    // A row and its successor are two rows of one source, and one entity.
    pool.sources = pool.sources.map((source) => ({ ...source, oneRowPerEntity: false }));

    // The model's prior is for any two records. One that has just left is a far likelier match for one that has just come.
    const editOdds = EDITED_SHARE / Math.max(olds.length, unpaired.length);
    const times =
      keylessSource === undefined ? 1 : editOdds / 2 ** kind.resolver.explain(pool, model, 0, olds.length).prior;
    const isSure = (match: Match) =>
      match.decision === 'match' ||
      (times > 1 && match.candidates.length > 0 && lifted(match, times) >= thresholds.match);
    const settled = Int32Array.from(rows, (row) => entities[row]);
    const matches = kind.resolver
      .match(pool, settled, model, times > 1 ? { ...thresholds, review: LISTED_FROM } : thresholds)
      .flatMap((match, at) => (isSure(match) ? [{ ...match.candidates[0], heir: news[at] }] : []))
      .sort((a, b) => b.probability - a.probability);
    const paired = matches.filter(({ row, heir }) => heirs.pair(rows[row], heir));
    if (paired.length === 0 || paired.length === matches.length) return;
  }
}

/** Pairs rows that the model takes for the same entity as one that retires now: first within each source with no key. */
export function pairByModel(heirs: Heirs, scoring: Scoring, keyless: readonly string[]): void {
  heirs.mentions.sources.forEach(({ name }, source) => {
    if (keyless.includes(name)) pairInRounds(heirs, scoring, source);
  });
  pairInRounds(heirs, scoring);
}
