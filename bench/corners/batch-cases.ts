import { RECONCILED_KINDS, type ReconciledKind } from '../../src/search/reconciliation/vocabulary.js';
import { ofUsual, type RouteCase } from './route-case.js';
import type { Subject } from './subjects.js';

const RECONCILING = 'Reconciling 100 names, or extending 200 ids';
const TURNS = 2;

const twice = (body: unknown, parameters = {}) => Array.from({ length: TURNS }, () => ({ ...parameters, body }));

const reconciling = (kind: ReconciledKind, note: string, query: (subject: Subject) => object): RouteCase => ({
  row: RECONCILING,
  operations: 'reconcile',
  note: `${kind} ${note}`,
  inputs: ({ subjects }) => {
    const queries = subjects[kind].usual.slice(0, 100).map((subject) => ({ query: subject.name, ...query(subject) }));
    return twice(new URLSearchParams({ queries: JSON.stringify({ ...queries }) }));
  },
});

export const BATCH_CASES: RouteCase[] = [
  {
    row: 'Matching one record',
    operations: 'match*',
    inputs: ofUsual(({ fields }) => ({ body: { records: [fields] } })),
  },
  {
    row: 'Matching 200 records, or a file of them',
    operations: 'match*',
    note: 'batch',
    inputs: ({ subjects }, { kind }) => twice({ records: subjects[kind].usual.map(({ fields }) => fields) }),
  },
  {
    row: 'Matching 200 records, or a file of them',
    operations: 'matchFile',
    inputs: (site) => twice(site.listOf('person')),
  },
  ...RECONCILED_KINDS.flatMap((type) => [
    reconciling(type, 'by name', () => ({ type })),
    reconciling(type, 'in a state', ({ fields }) => ({ type, properties: [{ pid: 'state', v: fields.state }] })),
  ]),
  reconciling('person', 'with no type', () => ({})),
  {
    row: RECONCILING,
    operations: 'reconcile',
    note: 'extend',
    inputs: ({ subjects }) => {
      const extend = { ids: subjects.person.usual.map(({ id }) => id), properties: [{ id: 'city' }] };
      return twice(new URLSearchParams({ extend: JSON.stringify(extend) }));
    },
  },
  {
    row: 'Exporting organizations, as a download or to a table',
    operations: 'downloadExport',
    inputs: () => [{ name: 'golden', kind: 'organization' }],
  },
  {
    row: 'Exporting organizations, as a download or to a table',
    operations: 'exportToTable',
    inputs: () => [{ body: { export: 'golden', kind: 'organization', table: 'exported' } }],
  },
];
