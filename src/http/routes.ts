import type { Routes } from './api.js';
import { addressRoutes } from './routes/addresses.js';
import { consoleRoutes } from './routes/console.js';
import { entityRoutes } from './routes/entities.js';
import { explainRoutes } from './routes/explain.js';
import { modelRoutes } from './routes/models.js';
import { exportRoutes } from './routes/exports.js';
import { healthRoutes } from './routes/health.js';
import { identityRoutes } from './routes/identity.js';
import { jurisdictionRoutes } from './routes/jurisdictions.js';
import { matchRoutes } from './routes/match.js';
import { meetingRoutes } from './routes/meetings.js';
import { nameSearchRoutes } from './routes/name-search.js';
import { reconciliationRoutes } from './routes/reconciliation.js';
import { reviewRoutes } from './routes/review.js';
import { runRoutes } from './routes/runs.js';
import { scheduleRoutes } from './routes/schedule.js';
import { settingsRoutes } from './routes/settings.js';
import { sourceRoutes } from './routes/sources.js';
import { stewardshipRoutes } from './routes/stewardship.js';

export const ROUTES: Routes[] = [
  healthRoutes,
  runRoutes,
  scheduleRoutes,
  sourceRoutes,
  nameSearchRoutes,
  entityRoutes,
  reconciliationRoutes,
  exportRoutes,
  addressRoutes,
  identityRoutes,
  stewardshipRoutes,
  reviewRoutes,
  explainRoutes,
  modelRoutes,
  jurisdictionRoutes,
  meetingRoutes,
  settingsRoutes,
  matchRoutes,
  consoleRoutes,
];
