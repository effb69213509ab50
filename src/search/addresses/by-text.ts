import { stateCode } from '../../normalize/address/states.js';
import { entriesNumbered, splitEntries, unpackEntry, type Entry } from '../../pipeline/publish/addresses/entries.js';
import { COSTS } from '../names/terms.js';
import type { BestHits } from './best-hits.js';
import { mayPass, passes, type Filters } from './by-place.js';
import { joinedReadings, readingsOf, type Reading } from './readings.js';
import { StreetMatcher } from './street-matcher.js';
import type { Streets } from './streets.js';

/** The tiers of one stage are numbered within this. */
const TIERS_PER_STAGE = 20;
const NUMBER_WIDTH = 8;

/** Addresses that answer a reading equally well in their number and unit. Each tier's hits precede the next's. */
interface Tier {
  matcher: StreetMatcher;
  number: string;
  isPrefix: boolean;
  cost: number;
  accepts(entry: Entry): boolean;
}

function tiersOf(streets: Streets, reading: Reading, isLoose: boolean): Tier[] {
  const { number, unit } = reading;
  const matcher = new StreetMatcher(streets, reading, isLoose);
  const tier = (cost: number, isPrefix: boolean, accepts: Tier['accepts']) => ({
    matcher,
    number,
    isPrefix,
    cost,
    accepts,
  });
  const isUnit = (entry: Entry) => entry.unit === unit;
  if (!number) return [tier(COSTS.exact, false, (entry) => !unit || isUnit(entry))];
  return [
    ...(unit ? [tier(COSTS.exact, false, isUnit)] : []),
    tier(unit ? COSTS.reworded : COSTS.exact, false, (entry) => !unit || !isUnit(entry)),
    tier(COSTS.unfinished, true, (entry) => entry.number !== number),
  ];
}

/** A last `RD` or `NY` is likely whole, and as a whole word it narrows the search; as a prefix it is tried next. */
function wholeThenUnfinished(streets: Streets, reading: Reading, isLoose: boolean): Tier[] {
  const tiers = tiersOf(streets, reading, isLoose);
  const last = reading.words.at(-1);
  const isAbbreviation = last?.text.length === 2 && (last.is.endsStreet || stateCode(last.text) !== '');
  if (!isAbbreviation || reading.isFinished || reading.words.length < 2) return tiers;
  return tiersOf(streets, { ...reading, isFinished: true }, isLoose).flatMap((whole, at) => [whole, tiers[at]]);
}

function candidateStreets(streets: Streets, { matcher, number, isPrefix }: Tier): number[] {
  if (!number) return streets.meeting(matcher.conditions);
  return streets.meeting([
    ...matcher.conditions,
    isPrefix ? streets.withLongerNumber(number) : streets.withNumber(number),
  ]);
}

const isInTier = ({ matcher, number, isPrefix, accepts }: Tier, street: number, entry: Entry): boolean =>
  (isPrefix ? entry.number.startsWith(number) : !number || entry.number === number) &&
  accepts(entry) &&
  matcher.costOf(street) < Infinity;

/** Along a street by house number, and through a building by unit. */
const orderOf = ({ number, unit, id }: Entry): string =>
  `${[number, unit].map((part) => part.replace(/\d+/, (digits) => digits.padStart(NUMBER_WIDTH, '0'))).join(' ')} ${id}`;

function searchTiers(streets: Streets, tiers: Tier[], firstTier: number, filters: Filters, best: BestHits): void {
  const { circle, region } = filters;
  tiers.forEach((tier, at) => {
    // Around a point, distance alone decides the order.
    const rank = firstTier + (circle ? 0 : at);
    if (rank < (best.after?.[0] ?? 0) || rank > (best.last?.position[0] ?? Infinity)) return;
    const { matcher, number, isPrefix } = tier;
    const earlier = tiers.slice(0, at);
    for (const street of candidateStreets(streets, tier)) {
      const cost = matcher.costOf(street) + tier.cost;
      const standing = cost + streets.ties[street];
      if (cost === Infinity || !(circle || best.admits(rank, standing, streets.buckets[street]))) continue;
      if ((circle || region) && !mayPass(filters, streets.boundsOf(street))) continue;
      const [bucket, entries] = [streets.buckets[street], streets.entries[street]];
      for (const entry of (number ? entriesNumbered(entries, number, isPrefix) : splitEntries(entries)).map(
        unpackEntry,
      )) {
        const metres = tier.accepts(entry) ? passes(filters, entry.trust, entry) : undefined;
        if (metres === undefined || earlier.some((other) => isInTier(other, street, entry))) continue;
        const { id } = entry;
        best.offer({
          id,
          cost,
          metres,
          position: circle ? [rank, metres, '', id] : [rank, standing, bucket, orderOf(entry)],
        });
      }
    }
  });
}

/** Finds addresses by free text. Each stage takes more liberties, and the hits come from the first that finds any. */
export function findByText(streets: Streets, query: string, filters: Filters, best: BestHits): void {
  const { plain, doubtful } = readingsOf(query);
  const stages: [readings: Reading[], isLoose: boolean][] = [
    [plain, false],
    ...[...joinedReadings(streets, plain[0]).slice(0, 2), ...doubtful].map((each): [Reading[], boolean] => [
      [each],
      false,
    ]),
    [plain.slice(0, 1), true],
  ];
  const only = best.after && Math.floor(best.after[0] / TIERS_PER_STAGE);
  for (let stage = 0; stage < stages.length && best.hits.length === 0; stage++) {
    if (only !== undefined && stage !== only) continue;
    const [readings, isLoose] = stages[stage];
    const tiers = readings.flatMap((reading) => wholeThenUnfinished(streets, reading, isLoose));
    searchTiers(streets, tiers, stage * TIERS_PER_STAGE, filters, best);
  }
}
