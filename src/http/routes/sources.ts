import type { Routes } from '../api.js';

export const sourceRoutes: Routes = () => undefined;
