import { z } from 'zod';
import { MAX_QUERIES } from '../../search/reconciliation/reconcile.js';
import { named, namedSchema, RECONCILED_KINDS } from '../../search/reconciliation/vocabulary.js';

export const SERVICE_PATH = '/v1/reconcile';

const serviceSchema = z.object({ service_url: z.string(), service_path: z.string() });

/** The manifest of a service at `origin`. A key that came in the URL is passed on in each URL that the client will call. */
export function manifestOf(origin: string, key: string | undefined) {
  const query = key ? `?key=${encodeURIComponent(key)}` : '';
  const service = (path: string) => ({ service_url: origin + SERVICE_PATH, service_path: path });
  return {
    versions: ['0.2'],
    name: 'Namesake',
    identifierSpace: `${origin}/entity/`,
    schemaSpace: `${origin}/docs/`,
    defaultTypes: RECONCILED_KINDS.map(named),
    batchSize: MAX_QUERIES / 2,
    view: { url: `${origin}/entity/{{id}}` },
    preview: { url: `${origin}${SERVICE_PATH}/preview/{{id}}${query}`, width: 400, height: 180 },
    suggest: {
      entity: service(`/suggest/entity${query}`),
      type: service(`/suggest/type${query}`),
      property: service(`/suggest/property${query}`),
    },
    // A client may append `?type=...` without looking for a query that is already there; `tail` then catches it.
    extend: { propose_properties: service(`/properties${query && `${query}&tail=`}`), property_settings: [] },
  };
}

export const manifestSchema = z
  .object({
    versions: z.array(z.string()),
    name: z.string(),
    identifierSpace: z.string(),
    schemaSpace: z.string(),
    defaultTypes: z.array(namedSchema),
    batchSize: z.int(),
    view: z.object({ url: z.string() }),
    preview: z.object({ url: z.string(), width: z.int(), height: z.int() }),
    suggest: z.object({ entity: serviceSchema, type: serviceSchema, property: serviceSchema }),
    extend: z.object({ propose_properties: serviceSchema, property_settings: z.array(z.unknown()) }),
  })
  .meta({ id: 'ReconciliationManifest', example: manifestOf('http://127.0.0.1:3000', undefined) });
