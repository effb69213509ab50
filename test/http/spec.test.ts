import { describe, expect, test } from 'vitest';
import { encodeCursor } from '../../src/http/schemas.js';
import { testApp } from '../support/app.js';
import { loadedDatabase } from '../support/jobs.js';
import { runPipeline } from '../support/runs.js';
import { operationsOf, sampleOf, withOnePartReplaced } from '../support/spec.js';

const database = await loadedDatabase();
await runPipeline(database.pool);
const { app, keys, pool, anonymous } = await testApp({ database });
const spec = (await anonymous.get('/openapi.json')).body;
const operations = operationsOf(spec);

const TEXTS = [
  '\0',
  '%',
  '\'"\\',
  '',
  '-1',
  '1e400',
  '2147483648',
  '9'.repeat(30),
  '__proto__',
  'é😀'.repeat(300),
  'NaN,NaN,1e9,-1e9',
  '0000-00-00',
];
const CURSORS = [null, -1, 2 ** 53, 0.5, '\0', [], [1e300, "'"], {}].map(encodeCursor);
const VALUES = [...TEXTS, '\ud800', null, -1, 2 ** 31, 1e300, true, [], {}, [[null]]];

const idOf = async (kind: string) =>
  (await pool.query(`select min(master_${kind}_id) as id from mdm_${kind}`)).rows[0].id ?? 'none';
const ids = {
  persons: await idOf('person'),
  entities: await idOf('person'),
  addresses: await idOf('address'),
  organizations: await idOf('organization'),
  jurisdictions: await idOf('jurisdiction'),
  bills: await idOf('bill'),
  meetings: await idOf('meeting'),
};
/** Values that exist, so that a hostile one beside them gets as far as the database. */
const KNOWN = {
  name: 'demo-voters',
  source: 'demo-voters',
  source_pk: '1',
  q: 'bramble',
  bbox: '-99,38,-98,39',
  zoom: 9,
};

function usualParameters({ path, parameters }) {
  const usual = ({ name, schema }) =>
    (name === 'id' && ids[/(\w+)\/\{id\}/.exec(path)![1]]) || (KNOWN[name] ?? sampleOf(spec, schema));
  return Object.fromEntries(
    parameters
      .filter(({ name, required }) => required || name === 'q')
      .map((parameter) => [parameter.name, usual(parameter)]),
  );
}

function usualBody({ requestBody }) {
  if (!requestBody) return undefined;
  const json = requestBody.content['application/json'];
  return json ? (json.example ?? sampleOf(spec, json.schema)) : 'id,full_name\n1,Ada Fable\n';
}

function call(operation, key?: string, parameters = usualParameters(operation), body = usualBody(operation)) {
  const query = { ...parameters };
  const path = operation.path.replace(
    /\{(\w+)\}/g,
    (_, name) => (delete query[name], encodeURIComponent(parameters[name])),
  );
  const type = operation.requestBody && Object.keys(operation.requestBody.content)[0];
  return app.inject({
    method: operation.method,
    url: `${path}?${new URLSearchParams(query)}`,
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...(type && { 'content-type': type }) },
    payload: type === 'application/json' || typeof body !== 'string' ? JSON.stringify(body) : body,
  });
}

async function statusesOf(chosen: any[], key?: string) {
  const statuses = new Map<number, string[]>();
  for (const operation of chosen) {
    const { statusCode } = await call(operation, key);
    statuses.set(statusCode, [...(statuses.get(statusCode) ?? []), operation.operationId]);
  }
  return Object.fromEntries(statuses);
}
const namesOf = (chosen: any[]) => chosen.map(({ operationId }) => operationId);

describe('every route in the spec', () => {
  const guarded = operations.filter(({ path }) => path.startsWith('/v1'));

  test('has a name of its own, a summary, a tag and typed errors', () => {
    for (const { operationId, summary, tags, responses, path } of operations) {
      expect({ path, summary, tag: tags?.[0], error: responses[400]?.content }).toEqual({
        ...{ path, summary: expect.any(String), tag: expect.any(String) },
        error: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      });
      expect(namesOf(operations).filter((name) => name === operationId)).toHaveLength(1);
    }
    expect(guarded.length).toBeGreaterThan(50);
  });

  test('refuses a missing key and a wrong one', async () => {
    expect(await statusesOf(guarded)).toEqual({ 401: namesOf(guarded) });
    expect(await statusesOf(guarded, 'nsk_wrong')).toEqual({ 401: namesOf(guarded) });
  });

  test("refuses a read key if it is an admin's, as all that change anything are", async () => {
    const admins = guarded.filter(
      ({ path, method, security }) =>
        path.startsWith('/v1/admin') || security[0].key.includes('admin') || !['get', 'post'].includes(method),
    );
    expect(await statusesOf(admins, keys.read)).toEqual({ 403: namesOf(admins) });
  });

  test.for(operations)('$method $path answers hostile values without a server error', async (operation) => {
    const failures: unknown[] = [];
    const attempt = async (parameters?: object, body?: unknown) => {
      const { statusCode } = await call(operation, keys.admin, parameters, body);
      if (statusCode >= 500) failures.push(JSON.stringify({ statusCode, parameters, body }).slice(0, 300));
    };
    await attempt();
    for (const { name } of operation.parameters) {
      for (const text of name === 'cursor' ? [...TEXTS, ...CURSORS] : TEXTS)
        await attempt({ ...usualParameters(operation), [name]: text });
    }
    for (const value of operation.requestBody ? VALUES : []) {
      for (const body of withOnePartReplaced(usualBody(operation), value)) await attempt(undefined, body);
    }
    expect(failures).toEqual([]);
  });
});
