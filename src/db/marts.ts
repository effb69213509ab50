import { getTableColumns, getTableName } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { KindName } from '../kinds/fields.js';
import { mdmAddress } from './schema/address.js';
import { mdmBill } from './schema/bill.js';
import { mdmJurisdiction } from './schema/jurisdiction.js';
import { mdmMeeting } from './schema/meeting.js';
import { mdmOrganization } from './schema/organization.js';
import { mdmPerson } from './schema/person.js';

export interface Mart {
  table: PgTable;
  name: string;
  idColumn: string;
  columns: string[];
}

function mart(table: PgTable): Mart {
  const columns = Object.keys(getTableColumns(table));
  return { table, name: getTableName(table), idColumn: columns[0], columns };
}

export const MARTS: Record<KindName, Mart> = {
  person: mart(mdmPerson),
  organization: mart(mdmOrganization),
  jurisdiction: mart(mdmJurisdiction),
  bill: mart(mdmBill),
  meeting: mart(mdmMeeting),
  address: mart(mdmAddress),
};
