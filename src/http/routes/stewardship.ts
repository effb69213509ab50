import type { Routes } from '../api.js';

export const stewardshipRoutes: Routes = () => undefined;
