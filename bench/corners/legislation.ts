// Generated bills and meeting extractions, which name the real legislators, cities and nonprofits that they are given.
import type { Dice } from '../../src/demo/world.js';

export type Row = Record<string, string>;

const list = (text: string) => text.split(/,\s+/);

const VERBS = list('An act relating to, Concerning, Amending the law on, Making appropriations for, To study');
const SUBJECTS = list(`public schools, property tax, water rights, health insurance, highways, elections, child care,
  firearms, housing, state parks, broadband, criminal records, pensions, agriculture, veterans, solar energy, zoning`);
const MEASURES =
  list(`funding, licenses, reports, penalties, exemptions, grants, oversight, fees, standards, eligibility,
  contracts, pilot programs, task forces`);
const STATUSES = list('Introduced, In committee, Passed, Signed, Failed');
const BODIES = list('City Council, Planning Commission, Zoning Board, Finance Committee, Parks Board');
const SITTINGS = list('Regular Meeting, Special Meeting, Work Session, Public Hearing');
const YEARS = [2021, 2022, 2023, 2024, 2025];
const CHAMBERS = ['HB', 'SB'];
const ROWS_OF_A_MEETING = 8;

/** The first items far more often than the last, as a few cities hold most meetings. */
const skewed = <T>(dice: Dice, items: readonly T[]): T => items[Math.floor(dice.next() ** 3 * items.length)];
const topic = (dice: Dice) => `${skewed(dice, SUBJECTS)} ${dice.pick(MEASURES)}`;

/** Each chamber numbers its bills from 1 in each year. */
export function inventBills(dice: Dice, count: number, states: string[]): Row[] {
  const series = states.flatMap((state) =>
    YEARS.flatMap((year) => CHAMBERS.map((chamber) => ({ state, year, chamber }))),
  );
  return Array.from({ length: count }, (_, at) => {
    const { state, year, chamber } = series[at % series.length];
    return {
      id: `${at}`,
      openstates_id: `ocd-bill/${at}`,
      bill_number: `${chamber} ${1 + Math.floor(at / series.length)}`,
      title: `${dice.pick(VERBS)} ${topic(dice)} and ${topic(dice)}`,
      state,
      session: `${year}`,
      status: dice.pick(STATUSES),
    };
  });
}

interface Cast {
  cities: Row[];
  legislators: Row[];
  nonprofits: Row[];
}

export function inventMinutes(dice: Dice, count: number, { cities, legislators, nonprofits }: Cast): Row[] {
  const rows: Row[] = [];
  while (rows.length < count) {
    const city = skewed(dice, cities);
    const meeting = {
      event_id: `e${rows.length}`,
      event_title: `${city.MUNICIPALITY} ${skewed(dice, BODIES)} ${skewed(dice, SITTINGS)}`,
      event_date: new Date(Date.UTC(dice.pick(YEARS), 0, dice.between(1, 365))).toISOString().slice(0, 10),
      jurisdiction: `City of ${city.MUNICIPALITY}`,
      state: city.STATE,
    };
    const council = Array.from({ length: 5 }, (_, seat) => (cities.indexOf(city) * 5 + seat) % legislators.length);
    for (let left = ROWS_OF_A_MEETING; left > 0; left--) {
      const [speaks, isPaid, votes] = [dice.chance(0.6), dice.chance(0.25), dice.chance(0.35)];
      rows.push({
        id: `${rows.length}`,
        ...meeting,
        full_name: speaks ? legislators[dice.pick(council)].name : '',
        title: speaks ? 'Council Member' : '',
        organization: isPaid ? skewed(dice, nonprofits).NAME : '',
        amount: isPaid ? `${100 * dice.between(1, 5000)}` : '',
        bill_number: votes ? `${dice.pick([...CHAMBERS, 'Ord.'])} ${dice.between(1, 40)}` : '',
        decision: votes ? dice.pick(['Approved', 'Tabled']) : '',
        description: votes || isPaid ? topic(dice) : '',
      });
    }
  }
  return rows;
}
