import type { Routes } from '../api.js';

export const explainRoutes: Routes = () => undefined;
