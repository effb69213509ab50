import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { originOf } from '../config.js';
import { UserError } from '../normalize/errors.js';
import type { Services } from './api.js';
import { buildApp } from './app.js';

const SWEEP_MS = 50;

export interface Server {
  origin: string;
  /** Stops listening, and gives the requests in hand `graceMs` to finish. */
  close(graceMs: number): Promise<void>;
}

export async function startServer(services: Services, log: Logger): Promise<Server> {
  const { HOST: host, PORT: port } = services.config;
  const api = await buildApp(services, log);
  await api.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new UserError(`Port ${port} is in use; set PORT to another`) : error;
  });
  return {
    origin: originOf(host, (api.server.address() as AddressInfo).port),
    async close(graceMs) {
      // A kept-alive connection goes idle when its last answer is sent, and would then hold the server open.
      const sweep = setInterval(() => api.server.closeIdleConnections(), SWEEP_MS);
      const deadline = setTimeout(() => api.server.closeAllConnections(), graceMs);
      await api.close();
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
