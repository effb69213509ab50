import { mercatorX, mercatorY } from '../../src/normalize/geography.js';
import type { Input } from './operations.js';
import { fixed, ofUsual, repeated, type RouteCase } from './route-case.js';
import type { Site } from './site.js';

const BROAD = 'Search for common words';
const FILTERED = 'Search with a filter that few pass, or for nothing that exists';
const PLACES = 'Address search, the map and its tiles';
const NAME_SEARCHES = 'searchPersons searchOrganizations searchJurisdictions searchBills searchMeetings';
const COUNTRY = '-125,24,-66,50';
const DEEP_PAGES = 10;

const queries = (texts: string) => texts.split(/,\s+/).map((q) => ({ q }));

const ofPoints = (input: (lon: number, lat: number) => Input) => async (site: Site) => {
  const points = await site.select<{ lon: number; lat: number }>(
    'select lon, lat from mdm_address where lat is not null order by master_address_id limit 30',
  );
  return points.map(({ lon, lat }) => input(lon, lat));
};

const deep = (operations: string, q: string): RouteCase => ({
  row: 'Search, 1,000 hits deep',
  operations,
  note: q,
  inputs: async (site) => repeated(await site.deep(operations, { q, limit: 100 }, DEEP_PAGES)),
});

export const SEARCH_CASES: RouteCase[] = [
  { row: 'Search for a name, by kind', operations: NAME_SEARCHES, inputs: ofUsual(({ name }) => ({ q: name })) },
  { row: 'Search of all kinds; suggestions', operations: 'searchNames', inputs: ofUsual(({ name }) => ({ q: name })) },
  {
    row: 'Search of all kinds; suggestions',
    operations: 'suggestEntity',
    inputs: ofUsual(({ name }) => ({ prefix: name.slice(0, -2) })),
  },
  ...fixed(BROAD, 'searchPersons', ...queries('smith, j, j smith, john s, mary j, senator smith, dr john, j r')),
  ...fixed(BROAD, 'searchOrganizations', ...queries('church, first baptist church, the, friends of the, family trust')),
  ...fixed(BROAD, 'searchJurisdictions', ...queries('city of, city of s, washington township, county, town of new')),
  ...fixed(BROAD, 'searchBills', ...queries('hb 1, hb, an act relating to, public schools, property tax exemptions')),
  ...fixed(BROAD, 'searchMeetings', ...queries('city council, regular meeting, los angeles city council, 2024')),
  ...fixed(BROAD, 'searchNames', ...queries('washington, city council, john s')),
  ...fixed(FILTERED, 'searchPersons', { q: 'john', zip: '99999' }, { q: 'j', source: 'staff' }),
  ...fixed(FILTERED, 'searchPersons', { q: 'john s', state: 'GU' }, { q: 'ma', city: 'Nowhere' }),
  ...fixed(FILTERED, 'searchOrganizations', { q: 'baptist church', state: 'GU' }),
  ...fixed(FILTERED, 'searchBills', { q: 'public schools', state: 'GU' }),
  ...fixed(FILTERED, NAME_SEARCHES, ...queries('qzxv wkjp, jhon smiht, christophr wiliamsonnn associaton')),
  deep('searchPersons', 'smith'),
  deep('searchPersons', 'j smith'),
  deep('searchOrganizations', 'baptist church'),
  deep('searchBills', 'public schools'),
  deep('searchAddresses', 'main st'),
  { row: PLACES, operations: 'searchAddresses', inputs: ofUsual(({ name }) => ({ q: name })) },
  {
    row: PLACES,
    operations: 'searchAddresses',
    note: 'near',
    inputs: ofPoints((lon, lat) => ({ near: [lon, lat], radius_m: 5000 })),
  },
  ...fixed(PLACES, 'searchAddresses', ...queries('main st, 1, po box, 1 market square'), { bbox: COUNTRY }),
  ...fixed(PLACES, 'getAddressMap', { bbox: COUNTRY, zoom: 3 }),
  ...fixed(PLACES, 'getAddressExtent'),
  ...[4, 10, 16].map((z) => ({
    row: PLACES,
    operations: 'getAddressTile',
    note: `zoom ${z}`,
    inputs: ofPoints((lon, lat) => ({
      z,
      x: Math.floor(mercatorX(lon) * 2 ** z),
      y: Math.floor(mercatorY(lat) * 2 ** z),
    })),
  })),
];
