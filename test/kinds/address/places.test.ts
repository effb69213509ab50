import { expect, test } from 'vitest';
import { conformPlaces } from '../../../src/kinds/address/places.js';
import { tableOf, valueAt } from '../../../src/linkage/table.js';

function placeOf(fields, country = 'US') {
  const table = conformPlaces(tableOf([fields]), { country });
  return Object.fromEntries(Object.keys(table.columns).map((name) => [name, valueAt(table, name, 0)]));
}

const PORTLAND = { city: 'Portland', state: 'ME', zip: '04101' };

test.each([
  [{ address: '640 Fennick Ave #12', ...PORTLAND }],
  [{ address: '640 Fennick Ave Apt 12, Portland, Maine 04101' }],
  [{ address: '640 Fennick Ave Apt 12, Portland, ME 04101', ...PORTLAND }],
  [{ address: '640 Fennick Ave Apt 12', address2: 'Portland, ME 04101' }],
  [{ address: '640 Fennick Ave', address2: '12', ...PORTLAND }],
  [{ address: 'c/o Larkmoor Clinic', address2: '640 Fennick Ave Ste 12', ...PORTLAND }],
  [{ address: 'N/A', address2: '640 Fennick Ave Ste 12', ...PORTLAND }],
  [{ street_number: '640', address: 'Fennick Avenue', unit: '12', ...PORTLAND }],
  [{ street_number: '640', address: '640 Fennick Ave Apt 12', unit: 'Apt 12', ...PORTLAND }],
  [{ address: '640 Fennick Ave #12', zip: '4101' }],
  [{ address: '640 Fennick Ave #12', city: 'Portlnad', state: 'maine', zip: '41012210' }],
])('%j is read as the same address', (fields) => {
  expect(placeOf(fields)).toMatchObject({
    ...{ street_number: '640', street_name: 'FENNICK AVE', unit: '12' },
    ...{ city: 'PORTLAND', county: 'CUMBERLAND', state: 'ME', zip5: '04101' },
  });
});

test('the state of a whole address wins over a column beside it', () => {
  expect(placeOf({ address: '9 Tarn St, Washington, DC 20515', state: 'ME' }).state).toBe('DC');
});

test('a street keeps its name in full, and a city repeated after it is no unit', () => {
  const place = placeOf({ address: '9 Court Street Portland', ...PORTLAND });
  expect([place.street_name, place.unit]).toEqual(['COURT ST', '']);
});

test('a short ZIP is restored only in a state that has it', () => {
  expect(placeOf({ state: 'TX', zip: '4101' })).toEqual({ state: 'TX' });
  expect(placeOf({ state: 'PR', zip: '901' }).zip5).toBe('00901');
  expect(placeOf({ zip: '04101-2210' }).zip4).toBe('2210');
});

test('another town in the same ZIP is not taken for a misspelling', () => {
  expect(placeOf({ city: 'St. George', state: 'VT', zip: '05495' }).city).toBe('SAINT GEORGE');
});

test('outside the US, states and postal codes stay as typed', () => {
  expect(placeOf({ city: 'St Kilda', state: 'vic', zip: '3182' }, 'AU')).toEqual({
    city: 'ST KILDA',
    state: 'VIC',
    zip5: '3182',
  });
});

test.each([
  ['43.66', '-70.25'],
  ['43,66', '-70,25'],
  ['-70.25', '43.66'],
  ['43.66', '70.25'],
  ['43.66 N', '(70.25)'],
])('%s, %s is the same point', (lat, lon) => {
  expect(placeOf({ lat, lon, state: 'ME' })).toMatchObject({ lat: '43.66', lon: '-70.25' });
});

test.each([
  ['0', '0'],
  ['43.66', '0'],
  ['43.66', ''],
  ['-999', '-999'],
  ['4835112', '399160'],
  ['12', '-40'],
])('%s, %s gives no pin', (lat, lon) => expect(placeOf({ lat, lon, state: 'ME' })).toEqual({ state: 'ME' }));
