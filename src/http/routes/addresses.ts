import type { Routes } from '../api.js';

export const addressRoutes: Routes = () => undefined;
