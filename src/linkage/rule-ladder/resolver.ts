import { hash32 } from '../../normalize/hash.js';
import { selectMentions, type Mentions } from '../mentions.js';
import type { BlockingKeys, Explanation, Match, Model, Resolver, Thresholds } from '../resolver.js';
import { Climb, rivalsAmong } from './climb.js';
import type { Edge } from './evidence.js';
import type { Ladder, Profile } from './ladder.js';
import { inHundredths, resolutionOf } from './resolution.js';
import { buildUnits, isOpen, profileAt, Standing, type Unit } from './units.js';

const NO_DECISIONS = { same: [], different: [] };
const MAX_CANDIDATES = 5;
/** Stands for certainty, which has no finite weight. */
const MOST_BITS = 20;

export const forRules = (thresholds: Thresholds): Thresholds => ({ ...thresholds, match: thresholds.rule });

/** A resolver that follows fixed rules, so it has nothing to train. */
export function ladderResolver<P extends Profile>(ladder: Ladder<P>): Resolver {
  const model: Model = {
    parameters: { rules: [...new Set(ladder.rungs.map((rung) => rung.method))] },
    frequencies: new Uint8Array(),
    warnings: [],
  };
  return {
    followsRules: true,
    resolve(mentions, { constraints, thresholds: given }) {
      const thresholds = forRules(given);
      const climb = new Climb(ladder, mentions, constraints, thresholds.match).run();
      return Promise.resolve(resolutionOf(climb, model, thresholds));
    },
    blockingKeys: (mentions) => blockingKeys(ladder, mentions),
    match(mentions, settled, _model, given) {
      const thresholds = forRules(given);
      const climb = new Climb(
        ladder,
        mentions,
        { ...NO_DECISIONS, settled },
        thresholds.match,
        (unit) => !isOpen(unit),
      );
      return climb.unitOfRow.filter(isOpen).map((unit) => matchUnit(climb, unit, thresholds));
    },
    explain: (mentions, _model, left, right) => explain(ladder, selectMentions(mentions, [left, right])),
  };
}

function blockingKeys<P extends Profile>(ladder: Ladder<P>, mentions: Mentions): BlockingKeys {
  const rows: number[] = [];
  const keys: number[] = [];
  for (const unit of buildUnits(ladder, mentions, NO_DECISIONS).units) {
    const texts = ladder.rungs.flatMap((rung) => rung.keys(unit.profile).map((key) => `${rung.method}\t${key}`));
    for (const text of new Set([...texts, ...unit.links, unit.sharedKey, unit.referenceKey])) {
      if (!text) continue;
      const key = hash32(text);
      for (const row of unit.rows) {
        rows.push(row);
        keys.push(key);
      }
    }
  }
  return { rows: Uint32Array.from(rows), keys: Uint32Array.from(keys) };
}

/** As in a run, a record tries registered entities first, then other trusted ones, then the rest. */
function matchUnit<P extends Profile>(climb: Climb<P>, unit: Unit<P>, thresholds: Thresholds): Match {
  const standings = [Standing.registered, Standing.trusted, Standing.lowTrust];
  const findings = standings.flatMap((standing) => {
    const accepts = ({ to, confidence }: Edge<P>) =>
      confidence >= thresholds.review && climb.clusters.of(to).standing === standing;
    return climb.ladder.rungs.map((_, step) => climb.candidates(climb.clusters.of(unit), step, accepts));
  });
  const sure = findings.find((edges) => edges.length > 0 && edges[0].confidence >= thresholds.match);
  const found = sure ?? findings.find((edges) => edges.length > 0) ?? [];
  const candidates = found.slice(0, MAX_CANDIDATES).map(({ to, rung, confidence }) => ({
    row: to.rows[0],
    probability: inHundredths(confidence),
    matchType: rung.method,
  }));
  if (found.length === 0) return { decision: 'none', reason: 'no_candidate', candidates };
  if (rivalsAmong(found).length > 1) return { decision: 'review', reason: 'ambiguous', candidates };
  return sure
    ? { decision: 'match', reason: found[0].rung.method, candidates }
    : { decision: 'review', reason: 'review_band', candidates };
}

const bitsOf = (probability: number): number =>
  Math.max(-MOST_BITS, Math.min(MOST_BITS, Math.log2(probability / (1 - probability))));

/** Rules do not add up: the one that decides carries the whole weight, against a prior of no match. */
function explain<P extends Profile>(ladder: Ladder<P>, pair: Mentions): Explanation {
  const climb = new Climb(ladder, pair, { same: [], different: [[0, 1]] }, 1);
  const [left, right] = climb.unitOfRow;
  const confidences = ladder.rungs.map((_, step) => climb.evidence.edgesOf(left, step).at(0)?.confidence ?? 0);
  const deciding = confidences.findIndex((confidence) => confidence > 0);
  const probability = inHundredths(confidences[deciding] ?? 0);
  const prior = bitsOf(0);
  return {
    prior,
    fields: ladder.rungs.map((rung, step) => {
      const [leftKeys, rightKeys] = [left, right].map((unit) => rung.keys(unit.profile).join(', '));
      const level = confidences[step] > 0 ? 'agrees' : leftKeys && rightKeys ? 'differs' : 'missing';
      const weight = step === deciding ? bitsOf(probability) - prior : 0;
      return { field: rung.method, level, weight, left: leftKeys, right: rightKeys };
    }),
    weight: bitsOf(probability),
    probability,
    matchType: ladder.rungs[deciding]?.method ?? 'none',
    stoppedBy: climb.clusters.ruleAgainst(climb.clusters.of(left), climb.clusters.of(right)),
  };
}

/** For `Kind.isStranger`: the two rows conflict, or not even their names agree. */
export function areStrangers<P extends Profile>(ladder: Ladder<P>, mentions: Mentions, a: number, b: number): boolean {
  const [before, after] = [a, b].map((row) => profileAt(ladder, mentions, row));
  const sharesAnId = ladder.rungs.some(
    (rung) => rung.isIdentifier && rung.keys(before).some((key) => rung.keys(after).includes(key)),
  );
  return (
    !sharesAnId && (ladder.conflict(before.traits, after.traits) !== undefined || !ladder.namesAgree(before, after))
  );
}
