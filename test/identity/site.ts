import { expect } from 'vitest';
import { csvLine } from '../../src/ingest/csv-output.js';
import { importFiles } from '../../src/ingest/load/import.js';
import { changeSettings } from '../../src/pipeline/settings.js';
import { testApp } from '../support/app.js';
import { tempFile } from '../support/files.js';
import { runPipeline } from '../support/runs.js';

const person = (first_name, last_name, birth_date, address, city, zip, phone) => ({
  ...{ first_name, last_name, birth_date, address, city, state: 'NC', zip, phone },
  email: `${first_name}.${last_name}@postbox.net`.toLowerCase(),
});

/** Invented people who have nothing in common but their state. */
export const ODELL = person('Odell', 'Quillfeather', '1961-03-14', '12 Tarn St', 'Raleigh', '27601', '919-832-4410');
export const MIRELA = person(
  'Mirela',
  'Vanterpole',
  '1978-11-02',
  '640 Fennick Ave',
  'Durham',
  '27701',
  '919-682-7731',
);
export const TAVISH = person(
  'Tavish',
  'Brindlewood',
  '1990-07-23',
  '88 Larkmoor Dr',
  'Asheville',
  '28801',
  '828-252-9046',
);
export const ISOLDE = person(
  'Isolde',
  'Thackerby',
  '1955-01-30',
  '7 Brennoc Ct',
  'Wilmington',
  '28401',
  '910-762-3185',
);
export const CORWIN = person('Corwin', 'Parnwick', '1984-09-09', '19 Verrick Blvd', 'Boone', '28607', '828-264-5572');

/** `list:1` as the API takes it. */
export const record = (name: string) => ({ source: name.split(':')[0], source_pk: name.split(':')[1] });

/** An installation with its API, and the steps that tests of ids and decisions are made of. */
export async function testSite() {
  const app = await testApp();
  const { pool, admin } = app;
  // With so few entities, any change would be an unusual share of them.
  await changeSettings(pool, { hold_regrouped_share: 1, hold_retired_share: 1 }, 'test');

  const site = {
    ...app,
    /** A new snapshot of a source. Rows are given by key, or as an array for a source with no key. */
    async load(source: string, rows, { config = undefined, mode = 'replace' }: any = {}) {
      const all = Array.isArray(rows) ? rows : Object.entries<object>(rows).map(([id, row]) => ({ id, ...row }));
      const header = [...new Set<string>(all.flatMap(Object.keys))];
      const text = [header, ...all.map((row) => header.map((column) => row[column]))].map(csvLine).join('');
      const options = { mode, importer: 'test', config: config && tempFile('config.json', JSON.stringify(config)) };
      await importFiles(pool, [tempFile(`${source}.csv`, text)], options);
    },
    async run(options = {}): Promise<any> {
      const run = await runPipeline(pool, options);
      expect(run.status, run.reason ?? '').toBe('succeeded');
      return run;
    },
    /** Loads these sources and runs. */
    async publish(sources, options = {}) {
      for (const [source, rows] of Object.entries(sources)) await site.load(source, rows);
      await site.run(options);
      return site.ids();
    },
    /** The id of each served record, by `source:key`. */
    async ids(kind = 'person'): Promise<Record<string, string>> {
      const { rows } = await pool.query(
        `select source, source_pk, master_${kind}_id as id from mdm_${kind}_source_link where part = 0`,
      );
      return Object.fromEntries(rows.map((row) => [`${row.source}:${row.source_pk}`, row.id]));
    },
    async idOf(familyName: string): Promise<string | undefined> {
      return (await pool.query('select master_person_id as id from mdm_person where family_name = $1', [familyName]))
        .rows[0]?.id;
    },
    decide: (verdict: string, ...records: string[]) =>
      admin.post('/v1/admin/decisions').send({ kind: 'person', verdict, records: records.map(record) }),
    act: (id: string, action: string, body?: object) => admin.post(`/v1/admin/entities/${id}/${action}`).send(body),
    undo: (response) => admin.post(`/v1/admin/decisions/${response.body.id}/undo`),
    /** The person events after a cursor, each as `event id related_id`. */
    async changes(cursor?: string, agent = app.reader) {
      const { body } = await agent.get('/v1/changes').query({ cursor, kind: 'person' }).expect(200);
      const events = body.data.map(({ event, id, related_id }) => `${event} ${id} ${related_id ?? ''}`.trim());
      return { events, cursor: body.resume_cursor };
    },
  };
  return site;
}
