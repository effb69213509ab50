import type { Lookalike } from '../../../linkage/spec.js';

/** Chapters of one society, and branches of one chain: one name in many places. */
const chapter: Lookalike = {
  name: 'chapter',
  perRecord: 0.2,
  shares: { domain: 0.5, phone: 0.02, compare: 0.5 },
  levels: {
    name: { exact: 0.75, respelled: 0.01, differs: 1e-4 },
    // Where many have the name, its count already allows for chapters.
    name_rarity: {
      registered: 1e-3,
      distinctive: 0.3,
      ordinary: 0.5,
      commonplace: 1,
      only_one_in_town: 1e-3,
      shared: 1e-3,
    },
    place: {
      ...{
        building: 0.001,
        box: 0.001,
        next_door: 0.002,
        zip: 0.02,
        city: 0.04,
        region: 0.15,
        state: 0.35,
        elsewhere: 0.44,
      },
      ...{
        zip_only: 0.02,
        city_only: 0.04,
        other_town: 0.5,
        other_town_and_state: 0.44,
        state_only: 0.55,
        other_state: 0.45,
      },
    },
  },
};

const SIMILAR_NAMES = {
  exact: 1e-5,
  former_name: 0.005,
  respelled: 0.002,
  nearly: 0.02,
  contained: 0.07,
  offshoot: 0.08,
  mostly: 0.23,
  rare_word: 0.6,
  differs: 1e-4,
};

/** Named for the same lake, saint or parent company, and so near each other, but at addresses of their own. */
const sibling: Lookalike = {
  name: 'sibling',
  perRecord: 1,
  shares: { domain: 0.3, phone: 0.02, compare: 0.5 },
  levels: {
    name: SIMILAR_NAMES,
    place: {
      ...{
        building: 0.002,
        box: 0.001,
        next_door: 0.005,
        zip: 0.2,
        city: 0.1,
        region: 0.2,
        state: 0.25,
        elsewhere: 0.25,
      },
      ...{
        zip_only: 0.2,
        city_only: 0.15,
        other_town: 0.4,
        other_town_and_state: 0.25,
        state_only: 0.75,
        other_state: 0.25,
      },
    },
  },
};

const ONE_ADDRESS = {
  ...{ building: 0.7, box: 0.2, next_door: 0.08, zip: 0.02, city: 0.005, region: 1e-4, state: 1e-4, elsewhere: 1e-4 },
  ...{ zip_only: 0.6, city_only: 0.4, other_town: 1e-4, other_town_and_state: 1e-4, state_only: 1, other_state: 1e-4 },
};

const RELATED_NAMES = {
  ...SIMILAR_NAMES,
  nearly: 0.05,
  contained: 0.12,
  offshoot: 0.25,
  mostly: 0.25,
  rare_word: 0.33,
};

/** Under one roof and of one family: a hospital and its foundation. */
const affiliate: Lookalike = {
  name: 'affiliate',
  perRecord: 0.05,
  shares: { phone: 0.3, domain: 0.5, compare: 0.5 },
  levels: { name: RELATED_NAMES, place: ONE_ADDRESS, occupancy: { alone: 1, with_others: 1e-3 } },
};

/** The same among many at one address, such as the trusts that a bank keeps. */
const client: Lookalike = {
  ...affiliate,
  name: 'client',
  levels: {
    name: RELATED_NAMES,
    place: { ...ONE_ADDRESS, next_door: 1e-3, zip: 1e-3, city: 1e-3 },
    // Weighted up: left to itself, training gives most of these pairs to the matches.
    occupancy: { alone: 1e-3, with_others: 8 },
  },
};

/** Unrelated tenants of one building. */
const neighbour: Lookalike = {
  name: 'neighbour',
  perRecord: 0.3,
  shares: { phone: 0.03, domain: 0.02, compare: 0.1 },
  levels: { place: ONE_ADDRESS },
};

/** Offices and campuses behind one switchboard. */
const office: Lookalike = {
  name: 'office',
  perRecord: 0.02,
  shares: { domain: 0.7, compare: 0.5 },
  levels: {
    name: {
      ...SIMILAR_NAMES,
      nearly: 0.01,
      contained: 0.08,
      offshoot: 0.03,
      mostly: 0.15,
      rare_word: 0.2,
      differs: 0.5,
    },
    place: {
      ...ONE_ADDRESS,
      building: 0.35,
      box: 0.02,
      next_door: 0.1,
      zip: 0.25,
      city: 0.15,
      region: 0.1,
      state: 0.03,
      other_town: 0.1,
    },
    phone: { same: 1, differs: 1e-4 },
  },
};

/** Members of one system, on its web site. */
const member: Lookalike = {
  name: 'member',
  perRecord: 0.02,
  shares: { phone: 0.03, compare: 0.5 },
  levels: {
    name: {
      ...SIMILAR_NAMES,
      nearly: 0.01,
      contained: 0.05,
      offshoot: 0.02,
      mostly: 0.15,
      rare_word: 0.25,
      differs: 0.5,
    },
    place: {
      ...ONE_ADDRESS,
      building: 0.08,
      box: 0.005,
      next_door: 0.02,
      zip: 0.05,
      city: 0.1,
      region: 0.25,
      state: 0.35,
      elsewhere: 0.15,
      other_town: 0.6,
    },
    domain: { same: 1, differs: 1e-4 },
  },
};

/** Different organizations that agree far more than strangers do. Training learns how common each class is. */
export const LOOKALIKES = [chapter, sibling, affiliate, client, neighbour, office, member];
