import { writeFile } from 'node:fs/promises';
import { KIND_NAMES, type KindName } from '../../src/kinds/fields.js';
import { EXPORT_NAMES } from '../../src/search/exports/names.js';
import type { Site } from './site.js';
import { reviewItems, standingDecisions } from './steward-cases.js';
import type { Subject } from './subjects.js';

export interface CommandCase {
  row: string;
  /** The command and those of its arguments that are always the same. */
  line: string;
  /** The arguments that depend on the data. */
  rest?: (site: Site) => unknown[] | Promise<unknown[]>;
}

const SMALL = 'Commands that read or set something small';
const STEWARD = "A steward's commands";
const REGISTRY = '`jurisdictions`: the report, crosswalk and domains, whole';
const INCREMENT = '`run` after 200 new rows, or none; `runs approve`';

const lines = (row: string, text: string): CommandCase[] => text.split(/,\s+/).map((line) => ({ row, line }));

const keyOf = ({ source, source_pk, part }: Subject['records'][0]) => `${source}:${source_pk}#${part}`;

const onPeople = (line: string, rest: (one: Subject, other: Subject) => string[]): CommandCase => ({
  row: STEWARD,
  line,
  rest: (site) => rest(...(site.take('person', 2) as [Subject, Subject])),
});

const listFile = (kind: KindName) => async (site: Site) => {
  const path = site.pathOf(`${kind}-list.csv`);
  await writeFile(path, site.listOf(kind));
  return [path];
};

export const COMMAND_CASES: CommandCase[] = [
  ...lines(
    SMALL,
    `db url, db migrate, worker --check, keys create reader, keys list, keys link, keys revoke reader, runs list,
     runs show 1, settings show, settings set hold_cluster_names 200, schedule set @yearly, schedule show, schedule clear,
     source list, source show donors, source rejects bills, source presets, model show, model export, model pin,
     model unpin, jurisdictions by-domain lacity.org, parse name Quillfeather, parse address Tarnwick`,
  ),
  ...lines(
    REGISTRY,
    `jurisdictions report, jurisdictions crosswalk, jurisdictions unmatched, jurisdictions domains,
     jurisdictions shared-domains`,
  ),
  ...lines(STEWARD, 'decisions, review list, sample'),
  { row: STEWARD, line: 'review skip', rest: async (site) => [(await reviewItems(site))[0].id] },
  onPeople('decide different', (one, other) => [one.records[0], other.records[0]].map(keyOf)),
  onPeople('merge', (one, other) => [one.id, other.id]),
  onPeople('split', ({ id, records }) => [id, keyOf(records[0])]),
  onPeople('pin', ({ id }) => [id, 'occupation', 'Pinned']),
  onPeople('verify', ({ id }) => [id]),
  { row: STEWARD, line: 'undo', rest: async (site) => [(await standingDecisions(site))[0].id] },
  ...['suppress', 'unsuppress'].map((line) => ({
    row: STEWARD,
    line,
    rest: ({ subjects }: Site) => [subjects.person.largest.id],
  })),
  ...KIND_NAMES.flatMap((kind) =>
    EXPORT_NAMES.map((name) => ({
      row: kind === 'person' ? '`export` of people' : '`export` of another kind',
      line: `export ${name} --kind ${kind}`,
      rest: (site: Site) => ['--out', site.pathOf('out.csv')],
    })),
  ),
  { row: '`match` or `import` of 200 rows', line: 'match', rest: listFile('person') },
  { row: INCREMENT, line: 'run' },
  ...KIND_NAMES.flatMap((kind) => [
    { row: '`match` or `import` of 200 rows', line: `import --kind ${kind}`, rest: listFile(kind) },
    { row: INCREMENT, line: 'run' },
  ]),
  { row: SMALL, line: 'runs cancel', rest: async (site) => [await site.heldRun()] },
  { row: INCREMENT, line: 'runs approve', rest: async (site) => [await site.heldRun()] },
  // After these a run would resolve everything again.
  { row: SMALL, line: 'source set donors trust=0.95' },
  { row: '`source remove` of the parcels', line: 'source remove parcels' },
];
