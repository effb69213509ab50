import type { Routes } from '../api.js';

export const meetingRoutes: Routes = () => undefined;
