import { z } from 'zod';
import { itemPosition, itemType, listItems, meetingItemSchema } from '../../search/meetings/items.js';
import {
  attendanceSchema,
  LINKED_KINDS,
  listMeetings,
  listParticipants,
  meetingPosition,
  participantSchema,
} from '../../search/meetings/links.js';
import type { Routes } from '../api.js';
import { tiedListRoute } from '../entities/tied-list.js';
import { idParameter } from '../entities/by-id.js';

export const meetingRoutes: Routes = (api, { pool }) => {
  for (const kind of LINKED_KINDS) {
    tiedListRoute(api, pool, {
      kind,
      noun: 'meetings',
      summary: `List the meetings of one ${kind}, latest first`,
      item: attendanceSchema,
      position: meetingPosition,
      list: (db, id, page) => listMeetings(db, kind, id, page),
      positionOf: (last): [string, string] => [last.event_date ?? '', last.meeting_id],
    });
  }

  tiedListRoute(api, pool, {
    kind: 'meeting',
    noun: 'entities',
    summary: 'List the people, organizations, bills and jurisdictions of one meeting',
    item: participantSchema,
    filters: { kind: z.enum(LINKED_KINDS).optional() },
    position: idParameter.shape.id,
    list: (db, id, query) => listParticipants(db, id, query.kind ? [query.kind] : LINKED_KINDS, query),
    positionOf: (last) => last.entity.id,
  });

  for (const kind of ['meeting', ...LINKED_KINDS] as const) {
    tiedListRoute(api, pool, {
      kind,
      noun: 'items',
      summary: `List the decisions and financial items ${kind === 'meeting' ? 'of' : 'that point to'} one ${kind}`,
      item: meetingItemSchema,
      filters: { type: itemType.optional() },
      position: itemPosition,
      list: (db, id, query) => listItems(db, kind, id, query),
      positionOf: (last): z.infer<typeof itemPosition> => [last.record_id, last.item_type],
    });
  }
};
