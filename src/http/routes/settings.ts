import type { Routes } from '../api.js';

export const settingsRoutes: Routes = () => undefined;
