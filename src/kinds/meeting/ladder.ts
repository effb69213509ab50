import { differingTrait, type Ladder, type Profile, type Rung } from '../../linkage/rule-ladder/ladder.js';
import { sharesMostWords } from '../../linkage/rule-ladder/similarity.js';

interface MeetingProfile extends Profile {
  traits: Record<'source' | 'event_id' | 'date' | 'state' | 'jurisdiction', string>;
  title: string;
}

const byEventId: Rung<MeetingProfile> = {
  method: 'event_id',
  keys: ({ traits }) => (traits.event_id ? [traits.event_id] : []),
  // Files of people, organizations and bills from one extraction share their event ids; unrelated files may by chance.
  confidence: (a, b) => (a.traits.source === b.traits.source ? 1 : sharesMostWords(a.title, b.title) ? 0.95 : 0),
};

const byTitleAndDate: Rung<MeetingProfile> = {
  method: 'title_and_date',
  keys: ({ title, traits: { date, state, jurisdiction, source } }) =>
    date ? [`${date} ${jurisdiction ? `${state} ${jurisdiction}` : source} ${title}`] : [],
  confidence: () => 0.9,
};

export const meetingLadder: Ladder<MeetingProfile> = {
  columns: ['event_id', 'event_date', 'state', 'body', 'title_key'],
  profile: ({ event_id, event_date, state, body, title_key }, source) => ({
    traits: { source, event_id, date: event_date, state, jurisdiction: body },
    registered: false,
    isReference: true,
    title: title_key,
  }),
  rungs: [byEventId, byTitleAndDate],
  conflict(a, b) {
    const isOneEvent = a.event_id !== '' && a.event_id === b.event_id;
    if (a.source === b.source)
      return differingTrait(a, b, isOneEvent ? ['date'] : ['event_id', 'date', 'jurisdiction']);
    return differingTrait(a, b, isOneEvent && a.date && b.date ? ['date', 'state'] : ['date', 'state', 'jurisdiction']);
  },
  namesAgree: (a, b) => sharesMostWords(a.title, b.title),
  registeredBy: () => 'event_id',
};
