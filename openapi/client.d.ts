import type { Client, ClientOptions } from 'openapi-fetch';
import type { components, operations, paths } from './schema.js';

export type { components, operations, paths };
export type Schemas = components['schemas'];
export type NamesakeClient = Client<paths>;

/** A client whose paths, parameters, answers and errors are all typed from the OpenAPI spec. */
export function createClient(
  options: Omit<ClientOptions, 'headers'> & { key?: string; headers?: Record<string, string> },
): NamesakeClient;
