import { pgTable } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmJurisdiction = pgTable('mdm_jurisdiction', {
  master_jurisdiction_id: code().primaryKey(),
  ...entityColumns(),
});
