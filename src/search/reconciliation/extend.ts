import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { inSnapshot, type Pool } from '../../db/pool.js';
import { readId } from '../../identity/id.js';
import { lookUpIds } from '../../identity/lookup.js';
import { KINDS } from '../../kinds/registry.js';
import { UserError } from '../../normalize/errors.js';
import { goldenColumns } from '../entities/detail.js';
import { isPublic } from '../entities/public-view.js';
import { named, namedSchema, RECONCILED_KINDS, type ReconciledKind } from './vocabulary.js';

const MAX_IDS = 1000;

export const extensionSchema = z.object({
  ids: z.array(z.string()).max(MAX_IDS),
  properties: z.array(z.object({ id: z.string() })).max(100),
});

const cellSchema = z.union([
  z.object({ str: z.string() }),
  z.object({ int: z.int() }),
  z.object({ float: z.number() }),
  z.object({ bool: z.boolean() }),
]);

export const extendedSchema = z.object({
  meta: z.array(namedSchema),
  rows: z.record(z.string(), z.record(z.string(), z.array(cellSchema))),
});

/** The golden columns that a caller can add to a reconciled one. */
export const extensibleColumns = (kind: ReconciledKind, anonymous: boolean): string[] =>
  [...goldenColumns(kind), 'sources'].filter(
    (column) => column !== 'name_norm' && (!anonymous || isPublic(kind, column)),
  );

type Golden = Record<string, unknown> & { kind: ReconciledKind; shown_name: string };

/** The golden rows of these ids, as typed. A merged id gives the entity that it lives on in. */
export function readGolden(pool: Pool, typedIds: readonly string[], anonymous: boolean): Promise<Map<string, Golden>> {
  return inSnapshot(pool, async (client) => {
    const found = new Map<string, Golden>();
    for (const kind of RECONCILED_KINDS) {
      const asked = typedIds.flatMap((typed) => (readId(kind, typed) ? [[typed, readId(kind, typed) as string]] : []));
      if (asked.length === 0) continue;
      const fates = await lookUpIds(
        client,
        asked.map(([, id]) => id),
      );
      const present = asked.map(([, id]) => fates.get(id)).map((fate) => (fate && 'id' in fate ? fate.id : null));
      const { rows } = await client.query<{ typed: string; golden: Golden }>(
        `select asked.typed, to_json(golden) as golden from unnest($1::text[], $2::text[]) as asked (typed, id),
         lateral (select '${kind}' as kind, ${KINDS[kind].nameColumn} as shown_name, ${extensibleColumns(kind, anonymous).join()}
           from ${MARTS[kind].name} where ${MARTS[kind].idColumn} = asked.id) golden`,
        [asked.map(([typed]) => typed), present],
      );
      for (const { typed, golden } of rows) found.set(typed, golden);
    }
    return found;
  });
}

function cellsOf(value: unknown): z.infer<typeof cellSchema>[] {
  if (Array.isArray(value)) return value.flatMap(cellsOf);
  if (typeof value === 'number') return [Number.isInteger(value) ? { int: value } : { float: value }];
  if (typeof value === 'boolean') return [{ bool: value }];
  return typeof value === 'string' ? [{ str: value }] : [];
}

export async function extend(
  pool: Pool,
  request: z.infer<typeof extensionSchema>,
  anonymous: boolean,
): Promise<z.infer<typeof extendedSchema>> {
  const known = new Set(RECONCILED_KINDS.flatMap((kind) => extensibleColumns(kind, anonymous)));
  const columns = request.properties.map(({ id }) => id);
  if (columns.some((column) => !known.has(column)))
    throw new UserError(`A property must be one of ${[...known].join(', ')}`);
  const golden = await readGolden(pool, request.ids, anonymous);
  const rowOf = (id: string) =>
    Object.fromEntries(columns.map((column) => [column, cellsOf(golden.get(id)?.[column])]));
  return { meta: columns.map(named), rows: Object.fromEntries(request.ids.map((id) => [id, rowOf(id)])) };
}
