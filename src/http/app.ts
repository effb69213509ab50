import Fastify from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { UserError } from '../normalize/errors.js';
import type { Api, Services } from './api.js';
import { requireKeys } from './auth.js';
import { sendProblem } from './problems.js';
import { ROUTES } from './routes.js';
import { holdsUnstorableText } from './text.js';

const JSON_BODY_BYTES = 16 * 2 ** 20;

export async function buildApp(services: Services): Promise<Api> {
  const api = Fastify({
    bodyLimit: JSON_BODY_BYTES,
    frameworkErrors: sendProblem,
    logger: { level: services.config.LOG_LEVEL },
  }).withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler);
  api.setSerializerCompiler(serializerCompiler);
  api.setErrorHandler(sendProblem);
  api.setNotFoundHandler(() => {
    throw new UserError('There is no such route; /docs lists them', 'not_found');
  });
  requireKeys(api, services);
  api.addHook('preValidation', (request, _reply, done) => {
    const refused = request.url.includes('%00') || holdsUnstorableText(request.body);
    done(refused ? new UserError('The request holds a NUL byte or broken Unicode') : undefined);
  });
  for (const routes of ROUTES) await api.register(async (scope) => routes(scope as Api, services));
  return api;
}
