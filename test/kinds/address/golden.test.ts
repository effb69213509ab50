import { expect, test } from 'vitest';
import { deriveAddress } from '../../../src/kinds/address/golden.js';

function derived(parts, country = 'US') {
  const blank = {
    street_number: '9',
    street_name: 'TARN ST',
    unit: null,
    po_box: null,
    zip5: null,
    lat: null,
    lon: null,
  };
  const golden = { ...blank, city: 'AVON', state: 'CT', ...parts };
  deriveAddress(golden, country);
  return golden;
}

test('units share a building, also without the ZIP of a town that has only one', () => {
  const { building_id } = derived({ zip5: '06001' });
  expect(building_id).toMatch(/^\w+$/);
  expect(derived({ unit: '2' }).building_id).toBe(building_id);
  expect(derived({ zip5: '06001', street_number: '11' }).building_id).not.toBe(building_id);
});

test.each([
  ['its ZIP', { zip5: '06001' }, 41.8, -72.9],
  ['its city, with no ZIP', {}, 41.8, -72.9],
  ['its city, with a ZIP of another state', { zip5: '90210' }, 41.8, -72.9],
  ['its ZIP in Puerto Rico', { city: 'SAN JUAN', state: 'PR', zip5: '00901' }, 18.5, -66.1],
])('an address without coordinates is at the centre of %s', (_, parts, lat, lon) => {
  expect(derived(parts)).toMatchObject({ approximate: true, lat: expect.closeTo(lat, 1), lon: expect.closeTo(lon, 1) });
});

test('a foreign postal code is not looked up as a ZIP', () => {
  expect(derived({ city: 'BERLIN', state: 'NY', zip5: '10115' }, 'DE')).toMatchObject({
    lat: null,
    approximate: false,
  });
});
