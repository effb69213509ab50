import { KIND_NAMES } from '../../src/kinds/fields.js';
import { fixed, ofLargest, ofUsual, repeated, type RouteCase } from './route-case.js';
import type { Subject } from './subjects.js';

const SERVICE = 'Health, metrics, counts, settings, presets, runs, the console';
const SOURCES = 'Sources, loads, rejects, raw rows, the model';
const LOOK_UPS = 'Look-up by key or domain';
const LARGEST = 'The same for the largest entity of each kind';
const REGISTRY = 'The crosswalk, its report, and domains';
const QUEUES = 'The review queue, samples, the change feed';
const DEEP_PAGES = 20;

const BY_ID = `get* list*Records list*Links get*History list*Transactions list*People list*Meetings list*Items
  list*Jurisdictions listJurisdictionPersons listJurisdictionOrganizations listMeetingEntities`;

const ofEachKind = KIND_NAMES.map((kind) => ({ kind }));

const pairOf = ({ records: [left, right = left] }: Subject) =>
  Object.fromEntries(
    Object.entries({ left, right }).flatMap(([side, record]) =>
      Object.entries(record).map(([name, value]) => [`${side}_${name}`, value]),
    ),
  );

const deep = (row: string, operations: string): RouteCase => ({
  row,
  operations,
  note: 'deep',
  inputs: async (site, { id, kind, path }) => {
    const first = path.includes('{id}') ? { id: site.subjects[kind].largest.id } : {};
    return repeated(await site.deep(id, first, DEEP_PAGES));
  },
});

export const READING_CASES: RouteCase[] = [
  ...fixed(
    SERVICE,
    `getHealth getReadiness getSession getMetrics getSpec getDocs getConsole getCounts getSettings getSchedule
     listPresets listFields listRuns getReconciliation suggestType suggestProperty`,
  ),
  ...fixed(SERVICE, 'proposeProperties', { type: 'person' }),
  ...fixed(SERVICE, 'getRun', { id: 1 }),
  ...fixed(SOURCES, 'listSources'),
  ...fixed(SOURCES, 'getSource listLoads listRejects', { name: 'donors' }, { name: 'bills' }),
  ...fixed(SOURCES, 'getRawRecords', { name: 'donors', source_pk: 1, history: true }),
  ...fixed(SOURCES, 'getModel', { kind: 'person' }, { kind: 'organization' }),
  {
    row: LOOK_UPS,
    operations: 'lookUp*',
    inputs: ofUsual(({ records: [{ source, source_pk }] }) => ({ source, source_pk })),
  },
  ...fixed(LOOK_UPS, 'lookUpPerson', { voter_id: 'AA1042' }),
  {
    row: 'Look-up by the key of a contribution',
    operations: 'lookUpPerson',
    note: 'transaction',
    inputs: (site) => site.select('select source, transaction_pk as source_pk from transaction_xref limit 6'),
  },
  {
    row: LOOK_UPS,
    operations: 'findJurisdictionByDomain',
    inputs: (site) => site.select('select domain from mdm_jurisdiction where domain is not null limit 30'),
  },
  { row: "An entity's detail and lists", operations: `${BY_ID} previewEntity`, inputs: ofUsual(({ id }) => ({ id })) },
  { row: LARGEST, operations: BY_ID, note: 'largest', inputs: ofLargest },
  deep(LARGEST, 'list*Records get*History listOrganizationPeople listJurisdictionMeetings listJurisdictionItems'),
  {
    row: LARGEST,
    operations: 'listJurisdictionPersons listJurisdictionOrganizations',
    note: 'most addresses',
    inputs: async (site) => {
      const [city] = await site.select(`select master_jurisdiction_id as id from mdm_jurisdiction
        where geoid = (select mode() within group (order by place_geoid) from mdm_address)`);
      return repeated(city);
    },
  },
  { row: 'Explaining a pair', operations: 'explain*', inputs: ofUsual(pairOf) },
  ...fixed(REGISTRY, 'listCrosswalk listUnmatchedJurisdictions getJurisdictionMatchReport', {}, { state: 'GU' }),
  ...fixed(REGISTRY, 'listCrosswalk listDomains', { source: 'dotgov-domains' }, { source: 'donors' }),
  ...fixed(REGISTRY, 'listDomains listSharedDomains'),
  deep(REGISTRY, 'listCrosswalk listDomains'),
  ...fixed(QUEUES, 'listReviewItems listChanges', {}, ...ofEachKind),
  ...fixed(QUEUES, 'sampleEntities', ...ofEachKind, { min_records: 1000 }),
  deep(QUEUES, 'listReviewItems listChanges'),
];
