import { readFileSync } from 'node:fs';
import { KIND_NAMES, type KindName } from '../../src/kinds/fields.js';
import { KINDS } from '../../src/kinds/registry.js';
import { packagePath } from '../../src/package.js';
import type { HttpClient } from '../http-client.js';

export interface Operation {
  id: string;
  method: string;
  path: string;
  /** That of its path, or else people. */
  kind: KindName;
}

/** A request's `body`, and its parameters, whether of the path or of the query. */
export type Input = Record<string, unknown>;

const { paths } = JSON.parse(readFileSync(packagePath('openapi/openapi.json'), 'utf8')) as {
  paths: Record<string, Record<string, { operationId: string }>>;
};

const NOT_IN_THE_SPEC = { getMetrics: '/metrics', getSpec: '/openapi.json', getDocs: '/docs', getConsole: '/' };

export const OPERATIONS: Operation[] = [
  ...Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId: id }]) => ({ id, method, path })),
  ),
  ...Object.entries(NOT_IN_THE_SPEC).map(([id, path]) => ({ id, method: 'get', path })),
].map((route) => ({
  ...route,
  kind: KIND_NAMES.find((kind) => route.path.startsWith(`/v1/${KINDS[kind].plural}/`)) ?? 'person',
}));

const ANY_KIND = `(${KIND_NAMES.flatMap((kind) => [kind, KINDS[kind].plural]).join('|')})`;

/** The operations with these ids, which are set apart by spaces. In an id, `*` stands for any kind. */
export const operationsNamed = (ids: string): Operation[] =>
  ids.split(/\s+/).flatMap((id) => {
    const pattern = new RegExp(`^${id.replace('*', ANY_KIND)}$`, 'i');
    const found = OPERATIONS.filter((operation) => pattern.test(operation.id));
    if (found.length === 0) throw new Error(`The API has no operation ${id}`);
    return found;
  });

export function send<T>(client: HttpClient, { method, path }: Operation, { body, ...parameters }: Input): Promise<T> {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(`${value}`));
    else query.set(name, `${value}`);
  }
  return client.call(method, query.size > 0 ? `${path}?${query}` : path, body);
}
