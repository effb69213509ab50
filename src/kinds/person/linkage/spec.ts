import { textComparison } from '../../../linkage/extra-columns.js';
import type { LinkageSpec } from '../../../linkage/spec.js';
import { birth, contact, gender, title } from './details.js';
import { familyName, givenName, middleName, suffix } from './names.js';
import { place } from './place.js';
import { PERSON_TERMS } from './terms.js';

export const PERSON_LINKAGE: LinkageSpec = {
  name: 'person',
  terms: PERSON_TERMS,
  countedOnceBy: ['family', 'given', 'zip'],
  comparisons: [
    givenName,
    familyName,
    place,
    birth,
    contact('email'),
    contact('phone'),
    textComparison('employer', 'employer', 0.7, true),
    middleName,
    textComparison('occupation', 'occupation', 0.7),
    textComparison('jurisdiction', 'jurisdiction', 0.9),
    suffix,
    gender,
    title,
  ],
  nameFields: ['given_name', 'family_name'],
  lookalikes: [
    {
      name: 'relatives',
      perRecord: 1,
      shares: {
        family_name: 0.8,
        place: 0.95,
        birth: 0.02,
        phone: 0.4,
        email: 0.15,
        employer: 0.05,
        jurisdiction: 1,
        compare: 0.5,
      },
    },
    {
      // A parent and the child who was named for them.
      name: 'namesakes',
      perRecord: 0.005,
      priorRecords: 3000,
      shares: {
        given_name: 1,
        family_name: 1,
        middle_name: 0.7,
        gender: 1,
        place: 0.9,
        phone: 0.3,
        email: 0.02,
        employer: 0.1,
        occupation: 0.1,
        jurisdiction: 1,
        compare: 0.5,
      },
      levels: { suffix: { same: 0.001, one_sided: 0.45, different: 0.3, neither: 0.25 } },
    },
  ],
  blocking: [
    {
      on: ['family', 'given'],
      anyOrder: true,
      splitBy: ['state', 'city', 'zip', 'birth_year', 'line', 'middle_initial'],
      limit: 20,
    },
    { on: ['family', 'zip'], splitBy: ['given_initial', 'given', 'line'] },
    { on: ['family', 'given_initial'], splitBy: ['state', 'city', 'given', 'zip'], limit: 8 },
    { on: ['given', 'zip'], splitBy: ['family_start', 'line'], limit: 20 },
    { on: ['given', 'employer'], splitBy: ['state', 'city', 'family_start'], limit: 20 },
    { on: ['birth_date'], splitBy: ['given_initial', 'family_start', 'state'] },
    { on: ['family', 'birth_date'], splitBy: ['given_initial', 'state'] },
    { on: ['line'], splitBy: ['city', 'unit', 'given_initial', 'family_start'], limit: 30 },
    { on: ['phone'], splitBy: ['given_initial', 'family_start', 'family'], limit: 20 },
    { on: ['email'], splitBy: ['given_initial', 'family_start', 'family'], limit: 20 },
    { on: ['family_start', 'jurisdiction'], splitBy: ['given_initial', 'family', 'given'] },
    { on: ['family_start', 'organization'], splitBy: ['given_initial', 'family', 'given'] },
    { on: ['family'], splitBy: ['state', 'area', 'given_initial'], limit: 40, broad: true },
    { on: ['given', 'family_start'], splitBy: ['state', 'area', 'family'], limit: 30, broad: true },
    { on: ['given', 'area'], splitBy: ['family_start', 'zip'], limit: 30, broad: true },
    { on: ['given', 'birth_year'], splitBy: ['birth_date', 'family_start'], limit: 30, broad: true },
    { on: ['zip'], splitBy: ['street', 'given_initial', 'family_start'], limit: 25, broad: true },
    { on: ['number', 'city'], splitBy: ['street', 'unit', 'given_initial'], limit: 20, broad: true },
  ],
  blockedWithCompared: ['family', 'given'],
  identifiers: [
    { term: 'voter_id', names: 'overlap', exclusive: { within: 'voter_state' } },
    { term: 'wikidata_id', names: 'overlap', exclusive: true },
    { term: 'external_id', names: 'agree' },
  ],
  exclusive: [{ rule: 'suffix', term: 'generation' }],
  lowTrustScopes: [
    { term: 'jurisdiction', matchType: 'name_and_jurisdiction' },
    { term: 'affiliation', matchType: 'name_and_organization' },
  ],
  matchTypes: ['name_and_address', 'name_and_phone', 'name_and_email', 'name_and_birth_date', 'name_and_city'],
};
