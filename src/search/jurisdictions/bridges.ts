import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import type { Queryable } from '../../db/pool.js';
import { atLeast, entitySummarySchema, EXAMPLE_ENTITY, summaryOf, type Page } from '../entities/summary.js';

export const BRIDGES = { person: 'mdm_bridge_person_jurisdiction', organization: 'mdm_bridge_org_jurisdiction' };
export type BridgedKind = keyof typeof BRIDGES;

export const bridgedSchema = z
  .object({
    entity: entitySummarySchema,
    basis: z
      .array(z.enum(['address', 'named']))
      .describe('`named`: a source row names the jurisdiction. `address`: an address is in that place.'),
  })
  .meta({ id: 'BridgedEntity', example: { entity: EXAMPLE_ENTITY, basis: ['address'] } });

/** Crosses a kind's bridge to jurisdictions, from the entity with this id to the entities of the kind `to`. */
export async function listBridged(
  db: Queryable,
  kind: BridgedKind,
  to: BridgedKind | 'jurisdiction',
  id: string,
  page: Page<string>,
) {
  const { name, idColumn } = MARTS[to];
  const fromColumn = MARTS[to === kind ? 'jurisdiction' : kind].idColumn;
  const { rows } = await db.query<z.infer<typeof bridgedSchema>>(
    `select ${summaryOf(to, 'found.id')} as entity, basis from (
       select ${idColumn} as id, array_agg(basis order by basis) as basis
       from ${BRIDGES[kind]} join ${name} using (${idColumn})
       where ${fromColumn} = $1 and ${atLeast('confidence', '$2')} and ${idColumn} > $4
       group by 1 order by 1 limit $3
     ) found order by found.id`,
    [id, page.min_trust, page.limit + 1, page.cursor ?? ''],
  );
  return rows;
}
