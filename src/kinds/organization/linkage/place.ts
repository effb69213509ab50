import { comparison, NO_EVIDENCE } from '../../../linkage/spec.js';
import { agree, bothHave, hashAt } from '../../../linkage/terms.js';

/** One ladder, since a shared address implies a shared town. A box counts as an address: for many it is the only one. */
export const placeComparison = comparison({
  field: 'place',
  terms: ['state', 'zip', 'cityName'],
  shows: ['street_number', 'street_name', 'unit', 'po_box', 'near_city', 'near_state', 'zip5'],
  levels: {
    building: { m: 0.6, context: 'lines', frequency: { term: 'building' }, matchType: 'name_and_address' },
    box: { m: 0.15, context: 'lines', frequency: { term: 'box' }, matchType: 'name_and_address' },
    // One building under two spellings of its street, or its other door.
    next_door: { m: 0.03, context: 'lines', frequency: { term: 'zip', scale: 0.02 }, matchType: 'name_and_address' },
    zip: { m: 0.1, context: 'lines', frequency: { term: 'zip' }, matchType: 'name_and_city' },
    city: { m: 0.04, context: 'lines', frequency: { term: 'city' }, matchType: 'name_and_city' },
    region: { m: 0.04, context: 'lines', frequency: { term: 'region' } },
    state: { m: 0.03, atMost: 0.06, context: 'lines', frequency: { term: 'state' } },
    elsewhere: { m: 0.002, atMost: 0.002, context: 'lines', u: 0.8, differs: true },
    zip_only: { m: 0.45, context: 'towns', frequency: { term: 'zip' }, matchType: 'name_and_city' },
    city_only: { m: 0.4, context: 'towns', frequency: { term: 'city' }, matchType: 'name_and_city' },
    other_town: { m: 0.12, context: 'towns', frequency: { term: 'state' } },
    other_town_and_state: { m: 0.02, context: 'towns', u: 0.8, differs: true },
    state_only: { m: 0.95, context: 'states', frequency: { term: 'state' }, vague: true },
    other_state: { m: 0.05, context: 'states', u: 0.8, vague: true, differs: true },
  },
  priorPairs: 2000,
  bind({ terms: { building, box, street, numberInZip, zip, city, region, state } }, level) {
    const hasLine = (row: number) => hashAt(building, row) !== 0 || hashAt(box, row) !== 0;
    return (a, b) => {
      if (hasLine(a) && hasLine(b)) {
        if (agree(building, a, b)) return level.building;
        if (agree(box, a, b)) return level.box;
        if (agree(zip, a, b)) return agree(numberInZip, a, b) || agree(street, a, b) ? level.next_door : level.zip;
        if (agree(city, a, b)) return level.city;
        if (agree(region, a, b)) return level.region;
        return agree(state, a, b) ? level.state : level.elsewhere;
      }
      if (agree(zip, a, b)) return level.zip_only;
      if (agree(city, a, b)) return level.city_only;
      if (bothHave(city, a, b)) return agree(state, a, b) ? level.other_town : level.other_town_and_state;
      if (!bothHave(state, a, b)) return NO_EVIDENCE;
      return agree(state, a, b) ? level.state_only : level.other_state;
    };
  },
});
