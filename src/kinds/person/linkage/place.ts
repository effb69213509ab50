import { isSlip, jaroWinkler, withinEdits } from '../../../linkage/similarity.js';
import { comparison, NO_EVIDENCE, type Level } from '../../../linkage/spec.js';
import { agree, bothHave, compareTexts, hashAt, measureText, nearTexts } from '../../../linkage/terms.js';
import { zipInfo } from '../../../normalize/address/zips.js';
import { hash32 } from '../../../normalize/hash.js';

const CAPITAL = hash32('dc') | 0;
const NEAR_KM = 25;
const KM_PER_DEGREE = 111;
const address = { context: 'address', identifies: true, matchType: 'name_and_address' };
/** Without a cap, training takes strangers of one name for people who moved, and the more it takes, the more it finds. */
const namesakesAbound = { atMost: 0.002 };
/** The two rows give different places, so they are of one person only if that person moved. */
const moved = { doubtedBelow: 600 };
const movedFar = { doubtedBelow: 10_000 };
const inCity = { matchType: 'name_and_city' };

/** The rungs from the ZIP down. Their `m` depends on whether the pair could have agreed on a street. */
const localities = (context: string, [zip, city, typo, near, state, elsewhere]: number[]): Level[] => [
  { m: zip, context, frequency: { term: 'zip' }, identifies: true, ...inCity, ...(context === 'address' && moved) },
  { m: city, context, frequency: { term: 'city' }, ...inCity, ...moved },
  { m: typo, context, frequency: { term: 'area', scale: 0.2 } },
  { m: near, context, frequency: { term: 'area' }, ...moved },
  { m: state, context, frequency: { term: 'state' }, ...moved },
  { m: elsewhere, context, u: 0.8 },
  // Officials give a Washington address beside the one at home.
  { m: 0.002, context, u: 0.004, vague: true },
  { m: 0.003, context, u: 0.8, ...namesakesAbound, ...movedFar },
];
const RUNGS = ['zip', 'city', 'similar_zip', 'nearby', 'state', 'elsewhere', 'capital', 'other_state'] as const;
const enum Rung {
  Zip,
  City,
  SimilarZip,
  Nearby,
  State,
  Elsewhere,
  Capital,
  OtherState,
}

const rungs = <Prefix extends string>(prefix: Prefix, levels: Level[]) =>
  Object.fromEntries(RUNGS.map((rung, at) => [prefix + rung, levels[at]])) as Record<
    `${Prefix}${(typeof RUNGS)[number]}`,
    Level
  >;

const UNPLACED = -1;
const STEPS_PER_DEGREE = 100;

/** A ZIP's centre in one number: hundredths of a degree of latitude, then of longitude, both made positive. */
function centreOf(zip: string): number {
  const info = zipInfo(zip);
  if (!info) return UNPLACED;
  return (Math.round((info.lat + 90) * STEPS_PER_DEGREE) << 16) | Math.round((info.lon + 180) * STEPS_PER_DEGREE);
}

function areNear(a: number, b: number): boolean {
  if (a === UNPLACED || b === UNPLACED) return false;
  const northward = (a >> 16) - (b >> 16);
  const reach = (NEAR_KM / KM_PER_DEGREE) * STEPS_PER_DEGREE;
  if (Math.abs(northward) > reach) return false;
  const latitude = ((a >> 16) + (b >> 16)) / 2 / STEPS_PER_DEGREE - 90;
  return Math.hypot(northward, ((a & 0xffff) - (b & 0xffff)) * Math.cos((latitude * Math.PI) / 180)) <= reach;
}

/** One ladder for the whole place, since its parts are far from independent. */
export const place = comparison({
  field: 'place',
  terms: ['street', 'zip', 'city', 'state'],
  shows: ['street_number', 'street_name', 'unit', 'po_box', 'city', 'state', 'zip5'],
  levels: {
    unit: { m: 0.1, frequency: { term: 'home' }, ...address },
    address: { m: 0.6, frequency: { term: 'building' }, ...address },
    po_box: { m: 0.03, frequency: { term: 'building', scale: 4 }, ...address },
    building: { m: 0.015, frequency: { term: 'building' }, ...address },
    similar_address: { m: 0.03, frequency: { term: 'building' }, ...address },
    street: { m: 0.01, frequency: { term: 'building', scale: 8 }, ...address, ...inCity },
    // Every town has an Elm Street.
    street_elsewhere: { m: 0.002, u: 0.02, fixed: true, context: 'address', ...moved },
    ...rungs('other_address_', localities('address', [0.07, 0.04, 0.005, 0.04, 0.04, 0.012])),
    zip9: { m: 0.3, frequency: { term: 'zip9' }, context: 'zip9', identifies: true, ...inCity },
    ...rungs('other_zip9_', localities('zip9', [0.03, 0.012, 0.002, 0.012, 0.012, 0.004])),
    ...rungs('', localities('locality', [0.85, 0.045, 0.01, 0.04, 0.04, 0.012])),
    only_city: { m: 0.88, context: 'city', frequency: { term: 'city' }, ...inCity },
    other_city: { m: 0.105, context: 'city', frequency: { term: 'state' }, ...moved },
    other_city_elsewhere: { m: 0.01, u: 0.8, context: 'city', ...moved },
    office_city: { m: 0.4, context: 'office', frequency: { term: 'city' }, ...inCity },
    office_state: { m: 0.6, context: 'office', frequency: { term: 'state' } },
    only_state: { m: 0.98, context: 'state', frequency: { term: 'state' }, vague: true },
    only_other_state: { m: 0.006, u: 0.8, context: 'state', vague: true, ...namesakesAbound, ...movedFar },
  },
  bind({ terms: { street, number, unit, box, zip, zip4, area, city, state, office } }, level) {
    const citySlip = nearTexts(city, isSlip);
    const zipSlip = compareTexts(zip, (first, second) => +withinEdits(first, second, 1));
    const centre = measureText(zip, centreOf);
    const streetSlip = nearTexts(
      street,
      (first, second) => isSlip(first, second) || jaroWinkler(first, second) >= 0.92,
      5,
    );
    const streetStart = measureText(street, (name) => hash32(name.slice(0, 5)) | 1);
    const sameCity = (a: number, b: number) => agree(city, a, b) || (bothHave(city, a, b) && citySlip(a, b));
    const otherState = (a: number, b: number) => bothHave(state, a, b) && !agree(state, a, b);

    const rungOf = (a: number, b: number): Rung => {
      if (agree(zip, a, b)) return Rung.Zip;
      if (otherState(a, b))
        return hashAt(state, a) === CAPITAL || hashAt(state, b) === CAPITAL ? Rung.Capital : Rung.OtherState;
      if (sameCity(a, b)) return Rung.City;
      if (bothHave(zip, a, b)) {
        if (agree(area, a, b)) return zipSlip(a, b) ? Rung.SimilarZip : Rung.Nearby;
        if (areNear(centre(a), centre(b))) return Rung.Nearby;
      }
      return agree(state, a, b) ? Rung.State : Rung.Elsewhere;
    };
    const onStreets = (a: number, b: number): number => {
      const rung = rungOf(a, b);
      const sameStreet = agree(street, a, b);
      const isBox = box.codes[a] !== 0 || box.codes[b] !== 0;
      const isLocal = rung <= Rung.SimilarZip;
      if (!sameStreet && (isBox || !streetSlip(a, b))) {
        // Fennick Ave and Fennick Dr, at one number in one town.
        const isRetyped = !isBox && isLocal && agree(number, a, b) && streetStart(a) === streetStart(b);
        return isRetyped ? level.similar_address : level.other_address_zip + rung;
      }
      if (isBox) return isLocal ? level.po_box : level.other_address_zip + rung;
      if (hashAt(number, a) !== hashAt(number, b)) {
        return isLocal ? level.street : sameStreet ? level.street_elsewhere : level.other_address_zip + rung;
      }
      const isPlaced = bothHave(zip, a, b) || bothHave(city, a, b);
      if (!sameStreet || (!isLocal && isPlaced)) return level.similar_address;
      if (!bothHave(unit, a, b)) return level.address;
      return agree(unit, a, b) ? level.unit : level.building;
    };
    const onLadder = (a: number, b: number): number => {
      if (bothHave(street, a, b)) return onStreets(a, b);
      if (bothHave(zip, a, b)) {
        if (!bothHave(zip4, a, b)) return level.zip + rungOf(a, b);
        return agree(zip, a, b) && agree(zip4, a, b) ? level.zip9 : level.other_zip9_zip + rungOf(a, b);
      }
      if (bothHave(city, a, b)) {
        if (!otherState(a, b) && sameCity(a, b)) return level.only_city;
        return agree(state, a, b) ? level.other_city : level.other_city_elsewhere;
      }
      if (!bothHave(state, a, b)) return NO_EVIDENCE;
      return agree(state, a, b) ? level.only_state : level.only_other_state;
    };
    if (office.isEmpty) return onLadder;

    // Nobody lives at their office, so another address in its state is no sign of a move.
    return (a, b) => {
      if (hashAt(office, a) === hashAt(office, b) || !agree(state, a, b)) return onLadder(a, b);
      if (bothHave(street, a, b) && agree(street, a, b) && rungOf(a, b) <= Rung.SimilarZip) return onLadder(a, b);
      return rungOf(a, b) <= Rung.City ? level.office_city : level.office_state;
    };
  },
});
