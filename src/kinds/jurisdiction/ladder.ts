import { identifierRung, type Ladder, type Rung } from '../../linkage/rule-ladder/ladder.js';
import { LEAST_SIMILARITY, similarity } from '../../linkage/rule-ladder/similarity.js';
import { conflict, PROFILE_COLUMNS, profileOf, type JurisdictionProfile as Profile } from './profile.js';
import { Level, NEW_ENGLAND } from './types.js';

/** Below the default threshold, so that a steward decides. */
const DOUBTFUL = 0.6;
const LOCAL_LEVELS = Level.municipality | Level.township | Level.community | Level.division;
/** Nearness counts up to this distance: a rural township's mail goes to a town some way off. */
const NEAR_KM = 50;
const FAR_KM = 150;
const KM_PER_DEGREE = 111;
/** A domain under which one source lists this many unrelated names is a host's. */
const NAMES_OF_A_HOST = 3;
const DISTINGUISHING_WORD = /\d|^(NORTH|SOUTH|EAST|WEST|UPPER|LOWER|NEW|OLD|[IVX]+|[A-Z])$/;

const spellsInitials = (short: Profile, long: Profile): boolean =>
  short.names[0].length <= long.words.length + 4 &&
  short.names[0].startsWith(long.words.map((word) => word[0]).join(''));

function namesAgree(a: Profile, b: Profile): boolean {
  if (a.names.length === 0 || b.names.length === 0) return true;
  return a.names.some((name) => b.names.includes(name)) || similarity(a.names[0], b.names[0]) > 0;
}

const isAcronym = (profile: Profile): boolean => profile.words.length === 1 && /(SD|PS)$/.test(profile.words[0]);
const couldBeNamedAlike = (a: Profile, b: Profile): boolean =>
  namesAgree(a, b) || (isAcronym(a) && spellsInitials(a, b)) || (isAcronym(b) && spellsInitials(b, a));

function idRung(method: string, isOfRung: (id: string) => boolean): Rung<Profile> {
  return {
    method,
    isIdentifier: true,
    keys: (profile) => [profile.registerId, ...profile.possibleIds].filter((id) => id && isOfRung(id)),
    confidence: (a, b) => Number((a.registered && b.registered) || namesAgree(a, b)),
  };
}

const isNcesId = (id: string): boolean => id.startsWith('school');

/** A person's or bill's row can name its jurisdiction by the id that a list of jurisdictions gave it. */
const byExternalId: Rung<Profile> = {
  method: 'external_id',
  keys: ({ externalId, reference }) => (externalId || reference ? [externalId || reference] : []),
  confidence: (a, b) => Number(a.isReference !== b.isReference || (a.externalId !== '' && a.source === b.source)),
};

const byDomain: Rung<Profile> = {
  method: 'domain',
  isIdentifier: true,
  keys: ({ domain }) => (domain ? [domain] : []),
  confidence: (a, b) => (a.source !== b.source || couldBeNamedAlike(a, b) ? 0.95 : DOUBTFUL),
  identifies(holders) {
    const unrelated: Profile[] = [];
    for (const [at, holder] of holders.entries()) {
      if (holders.slice(0, at).some((other) => conflict(holder.traits, other.traits))) return false;
      if (!unrelated.some((other) => couldBeNamedAlike(holder, other))) unrelated.push(holder);
      if (unrelated.filter((other) => other.source === holder.source).length >= NAMES_OF_A_HOST) return false;
    }
    return unrelated.length < 2 * NAMES_OF_A_HOST;
  },
};

function kmBetween({ point: a }: Profile, { point: b }: Profile): number | undefined {
  if (!a || !b) return undefined;
  const degreesEast = (((a[1] - b[1] + 540) % 360) - 180) * Math.cos((a[0] * Math.PI) / 180);
  return KM_PER_DEGREE * Math.hypot(a[0] - b[0], degreesEast);
}

/** From 1 for the same county or spot down to 0, which is also no evidence; -1 where the places speak against them. */
function nearness(a: Profile, b: Profile): number {
  if (a.countyFips && a.countyFips === b.countyFips) return 1;
  const km = kmBetween(a, b);
  const isLocal = (a.traits.levels & b.traits.levels & ~LOCAL_LEVELS) === 0;
  if (isLocal && km !== undefined && km > FAR_KM) return -1;
  if (isLocal && a.countyFips && b.countyFips && !a.registered && !b.registered) return -1;
  if (km === undefined) return Number(a.city !== '' && a.city === b.city);
  return Math.max(0, 1 - km / NEAR_KM);
}

/** 0 for the same legal type, 1 for a likely fit, 2 for a possible one; undefined where a name is not enough. */
function typeDistance(a: Profile, b: Profile): number | undefined {
  if (a.legalType && a.legalType === b.legalType) return 0;
  // Registers list a city and a village of one name apart; without a register, they are taken at their word.
  if ((a.legalType && b.legalType && a.registered === b.registered) || (a.registered && b.registered)) return undefined;
  if (a.likelyLevels & b.likelyLevels) return 1;
  return a.traits.levels & b.traits.levels & (LOCAL_LEVELS | Level.county) ? 2 : undefined;
}

const byName: Rung<Profile> = {
  method: 'name_and_place',
  keys({ names, traits }) {
    // A school district's name is often given without its state, and is rare enough to find it by.
    const states = traits.state && traits.levels === Level.school ? [traits.state, ''] : [traits.state];
    return states.flatMap((state) => names.map((name) => `${state} ${name}`));
  },
  confidence(a, b) {
    const types = typeDistance(a, b);
    const isMainName = a.names[0] === b.names[0];
    if (types === undefined || (!a.names.includes(b.names[0]) && !b.names.includes(a.names[0]))) return 0;
    if (!isMainName && a.registered === b.registered && (a.registered || types > 0)) return 0;
    if (a.registered && b.registered && a.registerId.startsWith('school')) return 0;
    const near = nearness(a, b);
    // Only a register can show that no better fit exists. In New England, though, most municipalities are towns.
    const isGuess = types === 2 && !a.registered && !b.registered && !NEW_ENGLAND.has(a.traits.state);
    if (near < 0 || isGuess) return DOUBTFUL;
    if (!a.traits.state || !b.traits.state) {
      return isMainName && a.traits.levels & b.traits.levels & (Level.school | Level.federal) && types === 0
        ? 0.7
        : DOUBTFUL;
    }
    // `La Due` is `Ladue`, unless the state has both.
    const nameDoubt = !isMainName ? 0.05 : a.words.length === b.words.length ? 0 : 0.01;
    return 0.85 - 0.04 * types - nameDoubt + 0.05 * near;
  },
};

const distinguishingWords = ({ words }: Profile): string =>
  words.filter((word) => DISTINGUISHING_WORD.test(word)).join();

const byFuzzyName: Rung<Profile> = {
  method: 'fuzzy_name',
  isApproximate: true,
  keys({ names: [name], likelyLevels, traits: { state } }) {
    return state && name && likelyLevels !== Level.division
      ? [`${state} ${name.slice(0, 4)}`, `${state} ${name[0]}-${name.slice(-2)}`]
      : [];
  },
  confidence(a, b) {
    if ((a.likelyLevels & b.likelyLevels) === 0 || a.names[0] === b.names[0]) return 0;
    const alike = similarity(a.names[0], b.names[0]);
    if (alike === 0 || typeDistance(a, b) === undefined || distinguishingWords(a) !== distinguishingWords(b)) return 0;
    const isContradicted = nearness(a, b) < 0 || (a.domain && b.domain && a.domain !== b.domain);
    return isContradicted ? DOUBTFUL : 0.7 + alike - LEAST_SIMILARITY;
  },
};

export const jurisdictionLadder: Ladder<Profile> = {
  columns: PROFILE_COLUMNS,
  profile: profileOf,
  rungs: [
    idRung('nces_id', isNcesId),
    idRung('geoid', (id) => !isNcesId(id)),
    identifierRung('wikidata_id', (profile) => profile.traits.wikidata_id),
    byExternalId,
    byDomain,
    byName,
    byFuzzyName,
  ],
  conflict,
  namesAgree,
  registeredBy: (profile) => (isNcesId(profile.registerId) ? 'nces_id' : 'geoid'),
};
