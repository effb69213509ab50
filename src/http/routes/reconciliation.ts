import type { Routes } from '../api.js';

export const reconciliationRoutes: Routes = () => undefined;
