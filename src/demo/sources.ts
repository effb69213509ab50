// The county as several agencies would record it, each with its own layout, spellings and gaps.
import type { SourceConfig } from '../ingest/config.js';
import { COUNTY, Dice, type Home, inventWorld, type Organization, type Resident, STATE, towns } from './world.js';

export const DEMO_PREFIX = 'demo-';

type Row = Record<string, string | number>;

export interface DemoSource {
  name: string;
  config: SourceConfig;
  rows: Row[];
}

const BILL_TITLES = [
  'Library Funding',
  'Clean Creeks',
  'Safe Crosswalks',
  'Rural Broadband',
  'Open Records',
  'Tree Canopy',
].map((topic) => `The Imaginary ${topic} Act`);

const placeOf = ({ town }: Home) => ({ city: town.name, state: STATE, zip: town.zip });
const postalOf = (home: Home) => ({ address: home.postal + (home.unit && ` APT ${home.unit}`), ...placeOf(home) });

function misspell(dice: Dice, name: string): string {
  if (!dice.chance(0.05)) return name;
  const at = dice.between(2, name.length - 2);
  return name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2);
}

function peopleSources(dice: Dice, families: Resident[][]): DemoSource[] {
  const share = (part: number) => families.flat().filter(() => dice.chance(part));
  const everyday = (person: Resident) => (dice.chance(0.5) ? person.nickname : person.given);
  const voters = share(0.92).map((person, at) => ({
    voter_id: `D${100_000 + at}`,
    ...{ first_name: person.given, middle_name: person.middle, last_name: person.family, suffix: person.suffix },
    ...{ gender: person.gender, birth_year: person.born, phone: dice.chance(0.4) ? person.phone : '' },
    ...postalOf(person.home),
  }));
  const donors = share(0.4).map((person) => ({
    full_name:
      `${misspell(dice, person.family)}, ${everyday(person)} ${person.middle[0]} ${person.suffix}`.toUpperCase(),
    ...{ ...placeOf(person.home), employer: person.employer, occupation: person.occupation },
  }));
  const supporters = share(0.3).map((person) => ({
    full_name: `${everyday(person)} ${misspell(dice, person.family)}`,
    ...{ email: person.email, phone: dice.chance(0.5) ? person.phone : '' },
    address: dice.chance(0.6) ? person.home.written + (person.home.unit && ` #${person.home.unit}`) : '',
    ...placeOf(person.home),
  }));
  const parcels = families.map(([{ family, given, middle, suffix, home }]) => ({
    full_name: `${family} ${given} ${middle[0]} ${suffix}`.toUpperCase(),
    ...{ ...postalOf(home), lat: home.lat, lon: home.lon },
  }));
  return [
    { name: 'voters', config: { kind: 'person', trust: 1, one_row_per_entity: true }, rows: voters },
    { name: 'donors', config: { kind: 'person', trust: 0.9 }, rows: donors },
    { name: 'supporters', config: { kind: 'person', trust: 0.8 }, rows: supporters },
    {
      name: 'parcels',
      config: { kind: 'person', trust: 0.9, name_order: 'family-first', address_role: 'parcel_owner' },
      rows: parcels,
    },
  ];
}

function organizationSources(dice: Dice, organizations: Organization[], people: Resident[]): DemoSource[] {
  const filings = organizations.map(({ name, ein, home }) => ({
    name: `${name} Inc`.toUpperCase(),
    ein,
    ...postalOf(home),
    lat: home.lat,
    lon: home.lon,
  }));
  const directory = organizations
    .filter(() => dice.chance(0.7))
    .map(({ name, home }) => ({
      name: dice.chance(0.3) ? `The ${name}` : name,
      address: home.written,
      ...placeOf(home),
    }));
  const officers = organizations.map(({ name, ein }) => {
    const { given, middle, family, home } = dice.pick(people);
    const title = dice.pick(['President', 'Treasurer', 'Secretary']);
    return { full_name: `${given} ${middle} ${family}`, title, year: 2025, organization: name, ein, ...postalOf(home) };
  });
  return [
    { name: 'nonprofits', config: { kind: 'organization', trust: 1 }, rows: filings },
    { name: 'directory', config: { kind: 'organization', trust: 0.8 }, rows: directory },
    { name: 'officers', config: { kind: 'person', trust: 0.9 }, rows: officers },
  ];
}

function governmentSources(dice: Dice, organizations: Organization[], people: Resident[]): DemoSource[] {
  const places = towns.map(({ name, geoid, lat, lon }) => ({
    name: `${name} city`,
    type: 'city',
    geoid,
    county: COUNTY,
    state: STATE,
    lat: lat.toFixed(4),
    lon: lon.toFixed(4),
  }));
  const county = { ...places[0], name: COUNTY, type: 'county', geoid: '20999' };
  const websites = towns.flatMap(({ name }) => [
    { name: `City of ${name}`, type: 'city', state: STATE, website: `https://www.${name.toLowerCase()}.ks.us/` },
    {
      name: `${name} Public Schools`,
      type: 'school district',
      state: STATE,
      website: `https://${name.toLowerCase()}.k12.ks.us/`,
    },
  ]);
  const bills = BILL_TITLES.flatMap((title, at) =>
    [2025, 2026].map((year) => ({
      bill_number: `HB ${9001 + at}`,
      title,
      jurisdiction: 'Kansas',
      state: STATE,
      year,
      status: dice.pick(['Introduced', 'Passed']),
    })),
  );
  const minutes = towns.flatMap((town) => {
    const locals = people.filter(({ home }) => home.town === town);
    return [1, 2, 3].flatMap((month) => {
      const event = {
        event_id: `${town.name}-2026-${month}`,
        event_title: `${town.name} City Council`,
        event_date: `2026-0${month}-10`,
        jurisdiction: `City of ${town.name}`,
        city: town.name,
        state: STATE,
      };
      const speakers = locals.slice(month, month + 5).map(({ given, family }) => ({
        full_name: `${given} ${family}`,
        appeared_as: dice.pick(['speaker', 'council member']),
      }));
      const grantee = {
        organization: dice.pick(organizations).name,
        role: 'grant applicant',
        amount: 500 * dice.between(2, 40),
        description: 'Community grant',
      };
      const bill = {
        bill_number: `H.B. ${9001 + dice.between(0, BILL_TITLES.length - 1)}`,
        year: 2026,
        action: 'Letter of support',
        vote_result: 'passed',
      };
      return [...speakers, grantee, bill].map((mention) => ({ ...event, ...mention }));
    });
  });
  return [
    { name: 'places', config: { kind: 'jurisdiction', trust: 1 }, rows: [county, ...places] },
    { name: 'websites', config: { kind: 'jurisdiction', trust: 0.8 }, rows: websites },
    { name: 'bills', config: { kind: 'bill', trust: 1 }, rows: bills },
    { name: 'minutes', config: { kind: 'meeting', trust: 0.6 }, rows: minutes },
  ];
}

/** The usual number of households makes about 20,000 records. */
export function demoSources(households = 4400): DemoSource[] {
  const dice = new Dice(1);
  const { organizations, families } = inventWorld(dice, households);
  const people = families.flat();
  return [
    ...peopleSources(dice, families),
    ...organizationSources(dice, organizations, people),
    ...governmentSources(dice, organizations, people),
  ].map(({ name, config, rows }) => ({
    name: DEMO_PREFIX + name,
    config,
    rows: rows.map((row, at) => ({ id: at + 1, ...row })),
  }));
}
