import type { Routes } from '../api.js';

export const jurisdictionRoutes: Routes = () => undefined;
