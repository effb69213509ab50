import { getTableColumns, type Column } from 'drizzle-orm';
import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { TRUST_TIERS } from '../../golden/trust.js';
import type { KindName } from '../../kinds/fields.js';

/** A time as PostgreSQL writes it in JSON. */
export const jsonTime = z.iso.datetime({ offset: true });

function valueSchema(column: Column): z.ZodType {
  if (column.name === 'trust_tier') return z.enum(TRUST_TIERS);
  if (column.dataType === 'array') return z.array(z.string());
  if (column.dataType === 'date') return jsonTime;
  if (column.dataType === 'number') return /int/.test(column.getSQLType()) ? z.int() : z.number();
  return column.dataType === 'boolean' ? z.boolean() : z.string();
}

/** The API's shape of some of a mart's columns, which follows from the table so that the two cannot differ. */
export function martShape(kind: KindName, names: readonly string[]): Record<string, z.ZodType> {
  const columns: Record<string, Column> = getTableColumns(MARTS[kind].table);
  return Object.fromEntries(
    names.map((name) => [
      name,
      columns[name].notNull ? valueSchema(columns[name]) : valueSchema(columns[name]).nullable(),
    ]),
  );
}

/** Shown on every hit and record. */
export const TRUST_COLUMNS = ['sources', 'source_count', 'confidence', 'trust_tier', 'verified_at'];

/** Those of `names` that a kind's mart has. */
export const columnsAmong = (kind: KindName, names: readonly string[]): string[] =>
  names.filter((name) => MARTS[kind].columns.includes(name));
