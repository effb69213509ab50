import { randomUUID } from 'node:crypto';
import type { Pool } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import { UserError } from '../../normalize/errors.js';
import { findColumn, mapColumns } from '../mapping/columns.js';
import { bytesInput } from '../read/input.js';
import { settingsOf } from '../source.js';
import { importSource } from './import.js';
import { findSource, latestHeader } from './stored-source.js';

export interface RecordWrite {
  source: string;
  /** Default: the value of its key column, else a new key. */
  key?: string;
  /** By column or by field. */
  values: Record<string, string | number | boolean | null>;
  /** For a source that does not exist yet. */
  kind?: KindName;
  importer: string;
}

/** Adds one record, or replaces the one with its key: an appended load of one row. A new source is one of manual entry. */
export async function writeRecord(pool: Pool, write: RecordWrite) {
  const found = await findSource(pool, write.source);
  const stored = found?.removed_at === null ? found : undefined;
  const header = stored ? await latestHeader(pool, stored.id) : [];
  const settings = stored && settingsOf(stored);
  const keyColumn = settings ? settings.key : 'id';
  if (settings?.transactions || keyColumn === null) {
    const reason = keyColumn === null ? 'has no key column' : 'holds transactions';
    throw new UserError(`The source "${write.source}" ${reason}, so it takes rows only from files`, 'conflict');
  }

  const mapping = settings && mapColumns(header, settings);
  const columnOf = (name: string) => header[findColumn(header, name)] ?? header[mapping?.get(name)?.[0] ?? -1] ?? name;
  const row = new Map(header.map((column) => [column, '']));
  for (const [name, value] of Object.entries(write.values)) row.set(columnOf(name), String(value ?? ''));
  const own = row.get(columnOf(keyColumn))?.trim();
  const key = write.key?.trim() || own || randomUUID();
  if (own && own !== key) throw new UserError(`"${keyColumn}" is the key, and differs from the key in the path`);
  row.set(columnOf(keyColumn), key);

  const summary = await importSource(pool, {
    name: write.source,
    inputs: [bytesInput('record', Buffer.from(JSON.stringify(Object.fromEntries(row))))],
    overrides: stored ? {} : { preset: 'manual', key: keyColumn, ...(write.kind && { kind: write.kind }) },
    mode: 'append',
    hasExactKeys: true,
    importer: write.importer,
  });
  const result = (['updated', 'added'] as const).find((change) => summary[change] > 0) ?? ('unchanged' as const);
  return {
    source: write.source,
    source_pk: key,
    result,
    unmapped: summary.mapping.unmapped.filter((column) => row.get(column)),
  };
}
