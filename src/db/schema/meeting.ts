import { date, index, pgTable, text } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmMeeting = pgTable(
  'mdm_meeting',
  {
    master_meeting_id: code().primaryKey(),
    name: text().notNull(),
    name_norm: text().notNull(),
    event_id: text(),
    event_title: text(),
    event_date: date(),
    jurisdiction: text(),
    state: text(),
    ...entityColumns(),
  },
  (table) => [index().on(table.event_id)],
);
