import { areStrangers, ladderResolver } from '../../linkage/rule-ladder/resolver.js';
import { valueAt } from '../../linkage/table.js';
import { nameNorm } from '../../normalize/text.js';
import type { Kind } from '../kind.js';
import { filledValues, plainFields } from '../members.js';
import { conformMeetings, MEETING_FACTS } from './conform.js';
import { meetingLadder } from './ladder.js';

export const meeting: Kind = {
  name: 'meeting',
  plural: 'meetings',
  conform: conformMeetings,
  resolver: ladderResolver(meetingLadder),
  keyColumns: ['event_id', 'event_title', 'event_date', 'jurisdiction'],
  goldenFields: plainFields('event_id', 'event_title', 'event_date', 'jurisdiction', 'state'),
  nameColumn: 'name',
  namesOf: ({ table }, row) => [valueAt(table, 'event_title', row)].filter(Boolean),
  derive(golden) {
    const untitled = [golden.jurisdiction, 'meeting', golden.event_date ?? golden.event_id].filter(Boolean).join(' ');
    golden.name = golden.event_title ?? untitled;
    golden.name_norm = nameNorm(golden.name as string);
  },
  isStranger: (mentions, before, after) => areStrangers(meetingLadder, mentions, before, after),
  factsOf: (mentions, row) => ({
    ...filledValues(mentions, row, MEETING_FACTS),
    confidence: mentions.trust[row] / 100,
  }),
};
