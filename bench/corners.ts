import { join } from 'node:path';
import type { Database } from '../src/db/database.js';
import { KINDS } from '../src/kinds/registry.js';
import { latencyOf } from './latency.js';
import type { Served } from './server.js';
import { show, type Workbench } from './workbench.js';

const SAMPLES = 40;

interface Sample {
  id: string;
  name: string;
  records: { source: string; source_pk: string }[];
}

/** Times the routes and commands that no other benchmark does, to find any that stands out. */
export async function benchCorners(bench: Workbench, database: Database, served: Served, list: string): Promise<void> {
  const routes: Record<string, object> = {};
  const get = async (name: string, paths: string[]) =>
    (routes[name] = await latencyOf(paths, (path) => served.client.call('GET', path)));
  const everyone = await samplesOf(served, 'person');

  for (const { name: kind, plural } of Object.values(KINDS)) {
    const samples = await samplesOf(served, kind);
    if (samples.length === 0) continue;
    await get(
      `${plural}/search`,
      samples.map(({ name }) => `/v1/${plural}/search?${new URLSearchParams({ q: name })}`),
    );
    for (const rest of ['', '/records', '/history', ...(kind === 'address' ? [] : ['/links', '/items'])]) {
      await get(
        `${plural}/{id}${rest}`,
        samples.map(({ id }) => `/v1/${plural}/${id}${rest}`),
      );
    }
  }
  await get(
    'search',
    everyone.map(({ name }) => `/v1/search?${new URLSearchParams({ q: name })}`),
  );
  for (const q of ['j smith', 'john s', 'senator smith', 'jhon smiht', 'qzxv wkjp']) {
    await get(`persons/search: ${q}`, Array<string>(6).fill(`/v1/persons/search?${new URLSearchParams({ q })}`));
  }
  await get(
    'persons/lookup',
    everyone.map(({ records }) => `/v1/persons/lookup?${new URLSearchParams(records[0])}`),
  );
  await get(
    'persons/explain',
    everyone.map(({ records }) => `/v1/persons/explain?${pairQuery(records)}`),
  );
  for (const rest of ['meetings', 'jurisdictions', 'transactions']) {
    await get(
      `persons/{id}/${rest}`,
      everyone.map(({ id }) => `/v1/persons/${id}/${rest}`),
    );
  }
  const lists = ['counts', 'changes', 'addresses/extent', 'jurisdictions/crosswalk', 'jurisdictions/unmatched'];
  const admin = ['runs', 'sources', 'sources/donors', 'review', 'samples', 'decisions', 'settings', 'models/person'];
  for (const path of [...lists, ...admin.map((rest) => `admin/${rest}`)])
    await get(path, Array<string>(6).fill(`/v1/${path}`));

  const decisions: number[] = [];
  const act = async (name: string, request: (sample: Sample) => [path: string, body: object]) => {
    routes[name] = await latencyOf(everyone.slice(0, 10), async (sample) => {
      const [path, body] = request(sample);
      decisions.push((await served.client.call<{ id: number }>('POST', `/v1/admin/${path}`, body)).id);
    });
  };
  await act('admin: split', ({ id, records }) => [`entities/${id}/split`, { records: records.slice(-1) }]);
  await act('admin: verify', ({ id }) => [`entities/${id}/verify`, {}]);
  await act('admin: suppress', ({ id }) => [`entities/${id}/suppress`, {}]);
  routes['admin: undo'] = await latencyOf(decisions.reverse(), (id) =>
    served.client.call('POST', `/v1/admin/decisions/${id}/undo`, {}),
  );
  show('Other routes, in ms', routes);

  const out = join(bench.scratch, 'out.csv');
  const commands: Record<string, object> = {};
  for (const args of [
    ['run'],
    ['source', 'list'],
    ['model', 'show'],
    ['match', list, '--out', out],
    ...['graph', 'golden', 'links'].map((name) => ['export', name, '--kind', 'person', '--out', out]),
    ['export', 'golden', '--kind', 'address', '--out', out],
  ]) {
    const { seconds, megabytes } = await bench.namesake(args, database);
    commands[args.filter((arg) => /^\w+$/.test(arg)).join(' ')] = { seconds, megabytes };
  }
  show('Other commands', commands);
}

const pairQuery = ([left, right]: Sample['records']) =>
  new URLSearchParams({
    left_source: left.source,
    left_source_pk: left.source_pk,
    right_source: right.source,
    right_source_pk: right.source_pk,
  });

async function samplesOf({ pool }: Served, kind: keyof typeof KINDS): Promise<Sample[]> {
  const id = `master_${kind}_id`;
  const { rows } = await pool.query<Sample>(
    `select e.${id} as id, e.${KINDS[kind].nameColumn} as name,
       (select json_agg(json_build_object('source', source, 'source_pk', source_pk))
        from mdm_${kind === 'address' ? 'bridge_address_xref' : `${kind}_source_link`} l where l.${id} = e.${id}) as records
     from (select * from mdm_${kind} where record_count > 2 or $2 order by ${id} limit $1) e`,
    [SAMPLES, kind !== 'person'],
  );
  return rows;
}
