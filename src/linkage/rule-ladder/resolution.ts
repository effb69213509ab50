import type { DoubtfulPair, Model, Resolution, ScoredPairs, Thresholds } from '../resolver.js';
import { buildColumn } from '../table.js';
import { rivalsAmong, type Basis, type Climb } from './climb.js';
import type { Cluster } from './clusters.js';
import { HOLDERS_OF_A_CROWDED_KEY, MAX_HOLDERS, type Edge } from './evidence.js';
import type { Profile } from './ladder.js';
import { isOpen, Standing, type Unit } from './units.js';

/** The `match_method` of a row that has no registered id and that no rule tied to another. */
export const UNMATCHED = 'unmatched';
const MAX_REVIEWED_RIVALS = 5;

/** Confidences are told in hundredths; finer steps only rank candidates. */
export const inHundredths = (confidence: number): number => Math.round(confidence * 100) / 100;

/** Reads a finished climb back into rows. */
export function resolutionOf<P extends Profile>(climb: Climb<P>, model: Model, thresholds: Thresholds): Resolution {
  const size = climb.unitOfRow.length;
  const cluster = new Uint32Array(size);
  const probability = new Float32Array(size);
  const methods = new Array<string>(size);
  const pairs = climb.joins.map(({ from, to, confidence }) => [from.rows[0], to.rows[0], inHundredths(confidence)]);
  const numbers = new Map<Cluster<P>, number>();
  let clusterCount = 0;
  for (const unit of climb.units) {
    const own = climb.clusters.of(unit);
    const together = staysTogether(climb, unit, thresholds);
    const { method, confidence } = basisOf(climb, unit, together, thresholds);
    if (!numbers.has(own)) numbers.set(own, clusterCount++);
    unit.rows.forEach((row, at) => {
      cluster[row] = together || at === 0 ? (numbers.get(own) as number) : clusterCount++;
      probability[row] = inHundredths(confidence);
      methods[row] = method;
      if (together && at > 0 && isOpen(unit) && !unit.profile.isReference) {
        pairs.push([unit.rows[0], row, probability[row]]);
      }
    });
  }
  const review = doubtsOf(climb, thresholds, cluster);
  const { crowdedKeys } = climb.evidence;
  const crowding = `${crowdedKeys} names or ids are held by over ${MAX_HOLDERS} different rows; each row was compared with the ${HOLDERS_OF_A_CROWDED_KEY} most trusted.`;
  return {
    model: { ...model, warnings: crowdedKeys > 0 ? [crowding] : [] },
    cluster,
    clusterCount,
    probability,
    method: buildColumn(size, (row) => methods[row]),
    links: scoredPairs([...pairs, ...review.map(({ left, right, probability }) => [left, right, probability])]),
    review,
  };
}

/** The first rung that would tie a unit's equal rows to each other. */
function ownBasis<P extends Profile>(climb: Climb<P>, unit: Unit<P>, thresholds: Thresholds): Basis | undefined {
  if (unit.links.length > 0) return { method: 'enforced_link', confidence: 1 };
  if (unit.sharedKey) return { method: 'shared_key', confidence: 1 };
  return climb.ladder.rungs
    .filter((rung) => rung.keys(unit.profile).length > 0)
    .map((rung) => ({ method: rung.method, confidence: climb.evidence.judge(rung, unit, unit) }))
    .find(({ confidence }) => confidence >= thresholds.match);
}

/** Equal rows are one entity only where a rule says so: two ambiguous `Liberty Township` rows may be two townships. */
function staysTogether<P extends Profile>(climb: Climb<P>, unit: Unit<P>, thresholds: Thresholds): boolean {
  const cluster = climb.clusters.of(unit);
  if (unit.rows.length === 1 || cluster.units.length > 1 || !isOpen(unit) || unit.profile.isReference) return true;
  return !climb.torn.has(cluster) && !climb.areLookalikes(unit) && ownBasis(climb, unit, thresholds) !== undefined;
}

function basisOf<P extends Profile>(climb: Climb<P>, unit: Unit<P>, together: boolean, thresholds: Thresholds): Basis {
  const joined = climb.basis.get(unit);
  if (joined) return joined;
  if (unit.standing === Standing.registered) return { method: climb.ladder.registeredBy(unit.profile), confidence: 1 };
  // A settled row with company keeps the method that it has.
  if (!isOpen(unit) && (unit.rows.length > 1 || climb.clusters.of(unit).units.length > 1)) {
    return { method: '', confidence: 1 };
  }
  const hasTwins = together && unit.rows.length > 1 && !unit.profile.isReference;
  return (hasTwins && ownBasis(climb, unit, thresholds)) || { method: UNMATCHED, confidence: 1 };
}

function doubtsOf<P extends Profile>(climb: Climb<P>, thresholds: Thresholds, clusterOfRow: Uint32Array) {
  const { clusters } = climb;
  const doubts = new Map<string, DoubtfulPair>();
  const doubt = (reason: string, edges: Edge<P>[]) => {
    for (const { from, to, confidence } of edges.slice(0, MAX_REVIEWED_RIVALS)) {
      if (!isOpen(from) && !isOpen(to)) continue;
      const right = to.rows[0];
      const apart = clusterOfRow[from.rows[0]] !== clusterOfRow[from.rows[from.rows.length - 1]];
      for (const left of apart ? from.rows : from.rows.slice(0, 1)) {
        const [low, high] = [clusterOfRow[left], clusterOfRow[right]].sort((a, b) => a - b);
        const probability = inHundredths(reason === 'ambiguous' ? confidence / edges.length : confidence);
        if (low !== high && !doubts.has(`${low} ${high}`))
          doubts.set(`${low} ${high}`, { left, right, probability, reason });
      }
    }
  };

  for (const unit of climb.units) {
    const cluster = clusters.of(unit);
    const torn = climb.torn.get(cluster);
    if (torn) doubt('ambiguous', cluster.leader === unit ? torn.rivals : []);
    if (torn || !climb.speaksFor(unit)) continue;
    climb.ladder.rungs.forEach((rung, step) => {
      const isContested = ({ to }: Edge<P>) =>
        climb.speaksFor(to) &&
        !clusters.areKeptApart(cluster, clusters.of(to)) &&
        clusters.conflict(cluster, clusters.of(to));
      if (rung.isIdentifier) doubt('key_conflict', climb.evidence.edgesOf(unit, step).filter(isContested));
      if (cluster.standing === Standing.registered || cluster.leader !== unit) return;
      const isWorthALook = ({ to, confidence }: Edge<P>) =>
        confidence >= thresholds.review && clusters.of(to).standing >= cluster.standing;
      doubt('review_band', rivalsAmong(climb.candidates(cluster, step, isWorthALook)));
    });
  }
  return [...doubts.values()];
}

const scoredPairs = (pairs: number[][]): ScoredPairs => ({
  left: Uint32Array.from(pairs, (pair) => pair[0]),
  right: Uint32Array.from(pairs, (pair) => pair[1]),
  probability: Float32Array.from(pairs, (pair) => pair[2]),
});
