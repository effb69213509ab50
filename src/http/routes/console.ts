import fastifyStatic from '@fastify/static';
import { packagePath } from '../../package.js';
import type { Routes } from '../api.js';

/** The console's own addresses, which all load the same page. */
const PAGES = ['/', '/entity/:id', '/map', '/review', '/sources', '/sources/:name', '/runs', '/runs/:id'];

export const consoleRoutes: Routes = async (api) => {
  // An asset's name changes with its content.
  await api.register(fastifyStatic, {
    root: packagePath('dist/web/assets'),
    prefix: '/assets/',
    immutable: true,
    maxAge: '1y',
  });
  for (const page of PAGES) {
    api.get(page, (_request, reply) => reply.sendFile('index.html', packagePath('dist/web'), { cacheControl: false }));
  }
};
