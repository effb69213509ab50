import { pgTable } from 'drizzle-orm/pg-core';
import { code, entityColumns } from '../columns.js';

export const mdmBill = pgTable('mdm_bill', { master_bill_id: code().primaryKey(), ...entityColumns() });
