import type { Routes } from '../api.js';

export const matchRoutes: Routes = () => undefined;
