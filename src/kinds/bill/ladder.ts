import {
  differingTrait,
  identifierRung,
  type Ladder,
  type Profile,
  type Rung,
} from '../../linkage/rule-ladder/ladder.js';
import { sharesMostWords } from '../../linkage/rule-ladder/similarity.js';
import { LEGISLATURE } from './conform.js';

interface BillProfile extends Profile {
  traits: Record<'openstates_id' | 'number' | 'state' | 'body' | 'legislature' | 'sitting', string> &
    Record<'firstYear' | 'lastYear' | 'isBodyCertain', number>;
  title: string;
  event: string;
}
type Traits = BillProfile['traits'];

/** Below the default threshold, so that a steward decides. */
const DOUBTFUL = 0.6;

const yearsOverlap = (a: Traits, b: Traits): boolean =>
  a.firstYear > 0 && b.firstYear > 0 && a.firstYear <= b.lastYear && b.firstYear <= a.lastYear;

/** A title alone, heard at a council's meeting, may be that of a state's bill. */
const mayBeOfLegislature = (vague: Traits, other: Traits): boolean =>
  !vague.isBodyCertain && other.body === LEGISLATURE;

function conflict(a: Traits, b: Traits): string | undefined {
  if (a.openstates_id && b.openstates_id) return differingTrait(a, b, ['openstates_id']);
  if (a.body !== b.body && a.body && b.body && !mayBeOfLegislature(a, b) && !mayBeOfLegislature(b, a)) {
    return 'different_jurisdiction';
  }
  const isOneLegislature = a.legislature !== '' && a.legislature === b.legislature;
  if (a.firstYear && b.firstYear && !yearsOverlap(a, b) && !isOneLegislature) return 'different_year';
  return differingTrait(a, b, ['state', 'number', 'legislature', 'sitting']);
}

const byNumber: Rung<BillProfile> = {
  method: 'bill_number',
  keys: ({ traits: { state, body, number } }) => (body && number ? [`${state} ${body} ${number}`] : []),
  confidence({ traits: a, title }, { traits: b, title: otherTitle }) {
    const isOneTime = yearsOverlap(a, b) || (a.legislature !== '' && a.legislature === b.legislature);
    if (!a.state && a.body === LEGISLATURE && !sharesMostWords(title, otherTitle)) return 0;
    if (isOneTime) return a.sitting && b.sitting ? 0.95 : 0.9;
    // Numbers start again with each session, so with no time to go by it takes the title too.
    return title !== '' && title === otherTitle ? 0.85 : DOUBTFUL;
  },
};

const byTitle: Rung<BillProfile> = {
  method: 'title',
  keys({ title, traits: { state, body, firstYear, lastYear } }) {
    const years = title && firstYear && (state || (body && body !== LEGISLATURE)) ? new Set([firstYear, lastYear]) : [];
    return [...years].map((year) => `${state || body} ${year} ${title}`);
  },
  // An ordinance of an unnamed town could be any town's.
  confidence: (a, b) => (a.traits.body && b.traits.body ? 0.8 : DOUBTFUL),
};

export const billLadder: Ladder<BillProfile> = {
  columns: [
    'openstates_id',
    'bill_number',
    'state',
    'body',
    'is_body_certain',
    'years',
    'legislature',
    'sitting',
    'title_key',
    'event',
  ],
  profile({ openstates_id, bill_number, state, body, is_body_certain, years, legislature, sitting, title_key, event }) {
    const [firstYear, lastYear = 0] = years.split(' ').map(Number);
    const isBodyCertain = Number(is_body_certain !== '');
    return {
      traits: {
        openstates_id,
        number: bill_number,
        state,
        body,
        legislature,
        sitting,
        firstYear,
        lastYear,
        isBodyCertain,
      },
      registered: openstates_id !== '',
      isReference: event !== '',
      event,
      title: title_key,
    };
  },
  rungs: [identifierRung('openstates_id', ({ traits }) => traits.openstates_id), byNumber, byTitle],
  conflict,
  namesAgree: (a, b) =>
    a.traits.number && b.traits.number ? a.traits.number === b.traits.number : sharesMostWords(a.title, b.title),
  registeredBy: () => 'openstates_id',
};
