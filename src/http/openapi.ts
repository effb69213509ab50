import { STATUS_CODES } from 'node:http';
import swagger, { type SwaggerTransform } from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { VERSION } from '../package.js';
import type { Api } from './api.js';
import { accessOf } from './auth.js';
import { problems } from './schemas.js';

const DESCRIPTION = `One record for each person, address, organization, jurisdiction and bill in US civic data.

Send \`Authorization: Bearer KEY\`. Lists are \`{ "data": [...], "next_cursor": ... }\`; pass \`next_cursor\` back as \
\`cursor\` for the next page. Errors are RFC 9457 problem documents.`;

type Answer = z.ZodType | { description: string; content: object };

/** The generator writes an answer with no body only for a null schema, and has no words for a plain JSON one. */
function described(status: string, answer: Answer): Answer {
  if ('content' in answer)
    return Object.keys(answer.content).length > 0 ? answer : z.null().describe(answer.description);
  if (answer instanceof z.ZodNull || answer instanceof z.ZodUndefined) return answer;
  return {
    description: answer.description ?? `${STATUS_CODES[status]}`,
    content: { 'application/json': { schema: answer } },
  };
}

/** Adds what the frame does for every route: its keys, and the errors that come before the handler. */
const describeRoute: SwaggerTransform = (document) => {
  const { schema, url, route } = document;
  if (!schema?.operationId) return { url, schema: { hide: true } };
  const access = accessOf(url, route.config?.access);
  const shared = [
    400,
    ...(access === 'open' ? [] : [401, 429, 503]),
    ...(access === 'admin' ? [403] : []),
    ...(schema.body ? [413, 415] : []),
  ];
  const security = { open: [], public: [{ key: [] }, {}], read: [{ key: [] }], admin: [{ key: ['admin'] }] }[access];
  const declared = Object.entries((schema.response ?? {}) as Record<string, Answer>);
  const response = {
    ...problems(...shared),
    ...Object.fromEntries(declared.map(([status, answer]) => [status, described(status, answer)])),
  };
  return jsonSchemaTransform({ ...document, schema: { ...schema, security, response } as typeof schema });
};

/** Each named shape is emitted twice, as a request and as a response. This keeps those that some route uses. */
function withUsedSchemas<T extends { paths?: object; components?: { schemas?: Record<string, unknown> } }>(spec: T): T {
  const all = spec.components?.schemas ?? {};
  const referencesIn = (part: unknown) =>
    [...JSON.stringify(part ?? {}).matchAll(/"#\/components\/schemas\/([^"]+)"/g)].map((match) => match[1]);
  const used = new Set(referencesIn(spec.paths));
  for (const name of used) for (const inner of referencesIn(all[name])) used.add(inner);
  const schemas = Object.fromEntries([...used].sort().map((name) => [name, all[name]]));
  return { ...spec, components: { ...spec.components, schemas } };
}

/** Serves the spec at /openapi.json and a page to browse it at /docs. Register it before the routes. */
export async function describeApi(api: Api): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Namesake', version: VERSION, description: DESCRIPTION },
      servers: [{ url: '/' }],
      components: {
        securitySchemes: { key: { type: 'http', scheme: 'bearer', description: 'Made by `namesake keys create`.' } },
      },
    },
    transform: describeRoute,
    transformObject: (document) => withUsedSchemas(jsonSchemaTransformObject(document) as object),
  });
  await api.register(swaggerUi, {
    routePrefix: '/docs',
    theme: { title: 'Namesake API' },
    uiConfig: { layout: 'BaseLayout', validatorUrl: null },
  });
  api.get('/openapi.json', () => api.swagger());
}
