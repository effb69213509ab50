import Fastify, { type FastifyBaseLogger } from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { createLog } from '../log.js';
import { UserError } from '../normalize/errors.js';
import type { Api, Services } from './api.js';
import { requireKeys } from './auth.js';
import { requestId, RequestLog } from './logging.js';
import { serveMetrics } from './metrics.js';
import { describeApi } from './openapi.js';
import { refuseConnection, sendProblem } from './problems.js';
import { ROUTES } from './routes.js';
import { limitRates, setSecurityHeaders } from './security.js';
import { holdsUnstorableText } from './text.js';

const JSON_BODY_BYTES = 16 * 2 ** 20;
const LONGEST_PATH_PART = 2000;

/** Many clients label every POST as JSON, even one with nothing to say. */
function acceptEmptyJson(api: Api): void {
  const parse = api.getDefaultJsonParser('error', 'error');
  api.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) =>
    body ? parse(request, body, done) : done(null, undefined),
  );
}

export async function buildApp(services: Services, log: FastifyBaseLogger = createLog(services.config)): Promise<Api> {
  const { config, pool } = services;
  const api = Fastify({
    loggerInstance: log,
    logController: new RequestLog({ requestIdLogLabel: 'request_id' }),
    genReqId: requestId,
    bodyLimit: JSON_BODY_BYTES,
    routerOptions: { maxParamLength: LONGEST_PATH_PART },
    trustProxy: config.NAMESAKE_TRUSTED_PROXIES.length > 0 && config.NAMESAKE_TRUSTED_PROXIES,
    frameworkErrors: sendProblem,
    clientErrorHandler: refuseConnection,
  }).withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler);
  api.setSerializerCompiler(serializerCompiler);
  api.setErrorHandler(sendProblem);
  api.setNotFoundHandler(() => {
    throw new UserError('There is no such route; /docs lists them', 'not_found');
  });
  acceptEmptyJson(api);

  await setSecurityHeaders(api, config);
  requireKeys(api, services);
  await limitRates(api, config);
  api.addHook('preValidation', (request, _reply, done) => {
    const refused = request.url.includes('%00') || holdsUnstorableText(request.body);
    done(refused ? new UserError('The request holds a NUL byte or broken Unicode') : undefined);
  });

  serveMetrics(api, pool);
  await describeApi(api);
  for (const routes of ROUTES) await api.register(async (scope) => routes(scope as Api, services));
  return api;
}
