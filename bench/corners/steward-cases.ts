import { KIND_NAMES, type KindName } from '../../src/kinds/fields.js';
import type { Input } from './operations.js';
import { fixed, repeated, type RouteCase } from './route-case.js';
import type { Site } from './site.js';
import type { Subject } from './subjects.js';

const ACTIONS = "A steward's action, or undoing it";
const LARGEST = 'The same on the largest entity of each kind';
const LOG = 'The log of decisions; skipping a pair';
const TURNS = 3;

const PINNED_FIELDS: Record<KindName, string> = {
  person: 'occupation',
  organization: 'type',
  jurisdiction: 'county',
  bill: 'status',
  meeting: 'event_title',
  address: 'address',
};

export const standingDecisions = async (site: Site): Promise<{ id: number }[]> =>
  (await site.list<{ id: number }>('listDecisions', { standing: true, limit: 100 })).map(({ id }) => ({ id }));

const undoing = (row: string, note: string): RouteCase => ({
  row,
  operations: 'undoDecision',
  note,
  inputs: standingDecisions,
});

function actionsOn(kind: KindName): RouteCase[] {
  const action = (operations: string, input: (subject: Subject, other: Subject) => Input): RouteCase => ({
    row: ACTIONS,
    operations,
    note: kind,
    inputs: (site) => site.take(kind, TURNS).map((subject) => input(subject, site.take(kind, 1)[0])),
  });
  return [
    action('splitEntity', ({ id, records }) => ({ id, body: { records: records.slice(-1) } })),
    action('createDecision', (one, other) => ({
      body: { kind, verdict: 'same', records: [one.records[0], other.records[0]] },
    })),
    action('mergeEntity', ({ id }, other) => ({ id, body: { ids: [other.id] } })),
    action('pinEntity', ({ id }) => ({
      id,
      body: { field: PINNED_FIELDS[kind], value: '1 Pinned Lane, Portland ME' },
    })),
    action('verifyEntity suppressEntity', ({ id }) => ({ id, body: {} })),
    {
      row: ACTIONS,
      operations: 'unsuppressEntity',
      note: kind,
      inputs: async (site) => {
        const inputs = site.take(kind, TURNS).map(({ id }) => ({ id, body: {} }));
        for (const input of inputs) await site.call('suppressEntity', input);
        return inputs;
      },
    },
    undoing(ACTIONS, kind),
    {
      row: LARGEST,
      operations: 'verifyEntity suppressEntity',
      note: `largest ${kind}`,
      inputs: ({ subjects }) => [{ id: subjects[kind].largest.id, body: {} }],
    },
    undoing(LARGEST, `largest ${kind}`),
  ];
}

export const reviewItems = async (site: Site): Promise<{ id: number }[]> =>
  (await site.list<{ id: number }>('listReviewItems', { limit: 10 })).map(({ id }) => ({ id }));

export const STEWARD_CASES: RouteCase[] = [
  ...KIND_NAMES.flatMap(actionsOn),
  ...fixed(LOG, 'listDecisions'),
  ...fixed(LOG, 'getDecision', { id: 1 }),
  {
    row: LOG,
    operations: 'listDecisions',
    note: 'of an entity',
    inputs: ({ subjects }) => repeated({ entity_id: subjects.organization.largest.id }),
  },
  { row: LOG, operations: 'skipReviewItem', inputs: reviewItems },
];
