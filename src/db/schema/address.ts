import { pgTable } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmAddress = pgTable('mdm_address', { master_address_id: code().primaryKey(), ...entityColumns() });
