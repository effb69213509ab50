import type { Routes } from '../api.js';

export const identityRoutes: Routes = () => undefined;
