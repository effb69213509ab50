import { expect, test } from 'vitest';
import { parseAmount } from '../../../src/kinds/meeting/conform.js';
import { resolveRows } from '../rule-kinds.js';

const event = {
  event_title: 'Regular meeting',
  event_date: '2025-03-04',
  jurisdiction: 'City of Tarnwick',
  state: 'OH',
};

test('rows are of one meeting by its id, or by its jurisdiction, date and title', async () => {
  const { groups } = await resolveRows('meeting', {
    'ai-people': [
      { id: 'a', event_id: '7', ...event },
      { id: 'b', event_id: '7' },
      { id: 'other-id', event_id: '8', ...event, event_title: 'Work session' },
    ],
    'ai-bills': [
      { id: 'c', event_id: '7' },
      { id: 'd', ...event, event_date: '3/4/2025', jurisdiction: 'Tarnwick city' },
      { id: 'other-town', ...event, jurisdiction: 'City of Alder' },
      { id: 'other-day', ...event, event_date: '2025-03-18' },
    ],
  });
  expect(groups).toEqual(['a b c d', 'other-day', 'other-id', 'other-town']);
});

test('unrelated files that number their events alike are kept apart', async () => {
  const { groups } = await resolveRows('meeting', {
    one: [{ id: 'a', event_id: '1', ...event }],
    two: [{ id: 'b', event_id: '1', ...event, event_date: '2024-01-09' }],
  });
  expect(groups).toEqual(['a', 'b']);
});

test.each([
  ['$1,250.50', '1250.5'],
  ['1250,50', '1250.5'],
  ['(300)', '-300'],
  ['$1.2 million', '1200000'],
  ['45K', '45000'],
  ['between $5 and $9', ''],
  ['1e400', ''],
])('the amount %s is "%s"', (typed, amount) => {
  expect(parseAmount(typed)).toBe(amount);
});
