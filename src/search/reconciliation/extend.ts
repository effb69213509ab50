import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { inSnapshot, type Pool } from '../../db/pool.js';
import { readId } from '../../identity/id.js';
import { lookUpId } from '../../identity/lookup.js';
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
      const read = async (ids: (string | undefined)[]) => {
        const { rows } = await client.query<{ id: string; golden: Golden }>(
          `select id, to_json(golden) as golden from unnest($1::text[]) as id,
           lateral (select '${kind}' as kind, ${KINDS[kind].nameColumn} as shown_name, ${extensibleColumns(kind, anonymous).join()}
             from ${MARTS[kind].name} where ${MARTS[kind].idColumn} = id) golden`,
          [ids],
        );
        return new Map<string | undefined, Golden>(rows.map(({ id, golden }) => [id, golden]));
      };
      const asked = typedIds.filter((typed) => readId(kind, typed));
      if (asked.length === 0) continue;
      const live = await read(asked.map((typed) => readId(kind, typed)));
      for (const typed of asked) {
        let golden = live.get(readId(kind, typed));
        const fate = golden ? undefined : await lookUpId(client, kind, typed);
        if (fate?.status === 'merged') golden = (await read([fate.id])).get(fate.id);
        if (golden) found.set(typed, golden);
      }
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
