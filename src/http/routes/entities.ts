import type { Routes } from '../api.js';

export const entityRoutes: Routes = () => undefined;
