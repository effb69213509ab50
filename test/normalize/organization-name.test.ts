import { expect, test } from 'vitest';
import { organizationKey } from '../../src/normalize/organization-name.js';

test.each([
  ["St. Brennoc's Hosp., Inc.", 'THE SAINT BRENNOCS HOSPITAL'],
  ['Tarn & Sons, L.L.C.', 'TARN AND SONS CO'],
  ['V.F.W. Post No. 0116', 'Veterans of Foreign Wars Post #116'],
  ['1st Baptist Church of Tarn', 'FIRST BAPTIST CHURCH TARN'],
  ['Tarn Vol Fire Dept', 'Tarn VFD'],
  ['Tarn Housing II LP', 'Tarn Housing 2'],
  ['Fundación Tarn Charities', 'FUNDACION TARN CHARITY'],
])('%s is spelled like %s', (a, b) => expect(organizationKey(a)).toBe(organizationKey(b)));

test.each([
  ['Tarn Post 116', 'Tarn Post 161'],
  ['Tarn Hospital', 'Tarn Hospital Foundation'],
  ['Tarn Fund A', 'Tarn Fund B'],
  ['The Company', 'The Corporation'],
])('%s is not spelled like %s', (a, b) => expect(organizationKey(a)).not.toBe(organizationKey(b)));
