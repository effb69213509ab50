import { pgTable } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmOrganization = pgTable('mdm_organization', {
  master_organization_id: code().primaryKey(),
  ...entityColumns(),
});
