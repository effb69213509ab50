import { z } from 'zod';
import type { Queryable } from '../db/pool.js';
import type { Entity } from '../identity/lookup.js';
import { recordOfKey, rowsByKey } from '../identity/mention-key.js';
import { tidyCell } from '../ingest/fields.js';
import { conformBatch } from '../kinds/conform.js';
import { FIELDS, type Field } from '../kinds/fields.js';
import type { GoldenField, Kind } from '../kinds/kind.js';
import { KINDS } from '../kinds/registry.js';
import type { Mentions } from '../linkage/mentions.js';
import { buildColumn, buildTable, valueAt } from '../linkage/table.js';
import { UserError } from '../normalize/errors.js';
import { describeReference, findReferenced, membersOf, recordReferenceSchema } from '../stewardship/members.js';
import { loadMentions, readRecords } from './records.js';

export const pinRequestSchema = z.object({
  field: z.string().max(100).describe('A golden field, such as `name`, `address` or `phone`.'),
  value: z.string().max(500).nullable().optional().describe('Parsed as a source cell is. Null empties the field.'),
  record: recordReferenceSchema
    .optional()
    .describe("In place of `value`: one of the entity's records, to take it from."),
});
export type PinRequest = z.infer<typeof pinRequestSchema>;

/** The source field that holds a whole name or address, then those that hold its parts. */
const PERSON_NAME: Field[] = ['full_name', 'name', 'first_name', 'middle_name', 'last_name', 'suffix', 'entity_type'];
const ADDRESS: Field[] = [
  'address',
  'address2',
  'street_number',
  'unit',
  'city',
  'county',
  'state',
  'zip',
  'lat',
  'lon',
];

function findField(kind: Kind, name: string): GoldenField {
  const { goldenFields, nameColumn } = kind;
  const named = (wanted: string) => goldenFields.find((field) => field.name === wanted);
  const field = named(name) ?? (name === nameColumn ? named('name') : undefined);
  if (field) return field;
  throw new UserError(
    `No ${kind.name} field "${name}" can be pinned; these can: ${goldenFields.map((known) => known.name).join(', ')}`,
  );
}

function sourceFieldsOf(kind: Kind, { name, columns }: GoldenField): Field[] {
  if (columns.includes('family_name')) return PERSON_NAME;
  if (columns.includes('street_name')) return ADDRESS;
  const fields = [`${kind.name}_${name}`, name, ...columns].flatMap((wanted) =>
    FIELDS.filter((field) => field === wanted),
  );
  if (fields.length === 0) throw new UserError(`The field ${name} can be pinned only from a record`);
  return fields;
}

/** One of the entity's own records as it would be with this value, so that the value is parsed as any other is. */
async function withValue(db: Queryable, kind: Kind, id: string, field: GoldenField, value: string): Promise<Mentions> {
  const [{ key }] = await membersOf(db, [id]);
  const replaced = sourceFieldsOf(kind, field);
  for await (const batch of readRecords(db, [recordOfKey(key)])) {
    const kept = Object.entries(batch.fields.columns).filter(([name]) => !replaced.includes(name as Field));
    const fields = buildTable(1, { ...Object.fromEntries(kept), [replaced[0]]: buildColumn(1, () => tidyCell(value)) });
    const source = { ...batch.source, kind: kind.name, nameOrder: 'given-first' as const };
    const mentions = conformBatch({ ...batch, source, fields }, [kind])[kind.name];
    if (mentions?.table.size) return mentions;
  }
  throw new UserError(`That is not a valid ${field.name}`);
}

function valuesAt(mentions: Mentions, row: number, field: GoldenField, complaint: string): Record<string, string> {
  const isPresent = (field.presentWhen ?? field.columns).some((column) => valueAt(mentions.table, column, row));
  // A steward may prefer what survivorship ranks low, but not a day that does not exist.
  const isImpossible = field.name === 'birth_date' && field.isValid?.(mentions, row) === false;
  if (!isPresent || isImpossible) throw new UserError(complaint);
  const cells = field.columns.map((column) => [column, valueAt(mentions.table, column, row)]);
  return Object.fromEntries(cells.filter(([, value]) => value));
}

/** The golden field that a pin sets, and the values of its columns. */
export async function pinnedValues(db: Queryable, entity: Entity, { value, record, ...request }: PinRequest) {
  const kind = KINDS[entity.kind];
  const field = findField(kind, request.field);
  if ((value === undefined) === (record === undefined)) throw new UserError('Give either a value or a record to pin');
  if (record) {
    const [{ key }] = await findReferenced(db, kind.name, record, entity.id);
    const mentions = await loadMentions(db, kind, [recordOfKey(key)]);
    const complaint = `The ${describeReference(record)} has no valid ${field.name}`;
    return { field: field.name, values: valuesAt(mentions, rowsByKey(mentions).get(key), field, complaint) };
  }
  if (value) {
    const mentions = await withValue(db, kind, entity.id, field, value);
    return { field: field.name, values: valuesAt(mentions, 0, field, `That is not a valid ${field.name}`) };
  }
  if (field === kind.goldenFields[0]) throw new UserError(`The ${field.name} cannot be emptied`);
  return { field: field.name, values: {} };
}
