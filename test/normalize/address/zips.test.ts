import { expect, test } from 'vitest';
import { countyInfo, zipInfo } from '../../../src/normalize/address/zips.js';

test('a county with an accent is spelled, and found, without it', () => {
  expect(zipInfo('88001')).toMatchObject({ city: 'LAS CRUCES', county: 'DONA ANA' });
  expect(countyInfo('Doña Ana County', 'NM')?.countyCode).toBe('013');
});
