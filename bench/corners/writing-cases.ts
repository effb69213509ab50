import type { Input } from './operations.js';
import type { RouteCase } from './route-case.js';
import type { Site } from './site.js';

const RECORDS = 'Writing or deleting one record';
const FILES = 'Previewing, loading or removing 200 rows';
const CHANGES = 'Queueing, cancelling or approving a run; changing a setting';
const TURNS = 4;

const turns = (row: string, operations: string, input: (turn: number, site: Site) => Input): RouteCase => ({
  row,
  operations,
  inputs: (site) => Array.from({ length: TURNS }, (_, turn) => input(turn, site)),
});

const donor = (turn: number, { subjects }: Site) => subjects.person.usual[turn].fields;
const inDonors = (turn: number) => ({ name: 'donors', source_pk: `walk-in-${turn}` });

/** Each change is taken back by a later case, so that no run has to resolve everything again. */
export const WRITING_CASES: RouteCase[] = [
  turns(RECORDS, 'addRecord', (turn, site) => ({ name: 'donors', body: { id: `new-${turn}`, ...donor(turn, site) } })),
  turns(RECORDS, 'putRecord', (turn, site) => ({ ...inDonors(turn), body: donor(turn, site) })),
  turns(RECORDS, 'deleteRecord', inDonors),
  turns(FILES, 'previewFile uploadFile', (turn, site) => ({ name: `list-${turn}`, body: site.listOf('person') })),
  {
    row: FILES,
    operations: 'importTable',
    inputs: async (site) => {
      await site.select('create table contacts as select full_name, city, state, zip5 from mdm_person limit 200');
      return [{ name: 'contacts', body: { table: 'contacts' } }];
    },
  },
  turns(CHANGES, 'changeSource', (turn) => ({ name: `list-${turn}`, body: { trust: 0.9 } })),
  turns(FILES, 'removeSource', (turn) => ({ name: `list-${turn}` })),
  turns(CHANGES, 'setSchedule', () => ({ body: { cron: '0 3 29 2 *' } })),
  turns(CHANGES, 'clearSchedule', () => ({})),
  turns(CHANGES, 'changeSettings', (turn) => ({ body: { hold_cluster_names: 100 + turn } })),
  turns(CHANGES, 'pinModel', () => ({ kind: 'person', body: {} })),
  turns(CHANGES, 'unpinModel', () => ({ kind: 'person' })),
  { row: CHANGES, operations: 'startRun', inputs: () => [{}] },
  { row: CHANGES, operations: 'cancelRun approveRun', inputs: async (site) => [{ id: await site.heldRun() }] },
];
