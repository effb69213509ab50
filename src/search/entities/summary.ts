import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';
import { DEFAULT_MIN_TRUST } from '../names/filters.js';
import { martShape, TRUST_COLUMNS } from './columns.js';

/** Which part of a list of ties is wanted. */
export interface Page<Position> {
  limit: number;
  cursor?: Position;
  min_trust?: number;
}

/** SQL for: a confidence reaches the `min_trust` in this parameter. A 32-bit 0.9 is a little less than 0.9. */
export const atLeast = (confidence: string, parameter: string): string =>
  `${confidence} >= coalesce(${parameter}::float8, ${DEFAULT_MIN_TRUST}) - 1e-6`;

/** Enough of an entity to show it in a list, with its trust. */
export const entitySummarySchema = z
  .object({ id: z.string(), kind: z.enum(KIND_NAMES), name: z.string(), ...martShape('person', TRUST_COLUMNS) })
  .meta({ id: 'EntitySummary' });

export const EXAMPLE_ENTITY = {
  id: 'K7QD2X',
  kind: 'person',
  name: 'Odell Quillfeather',
  sources: ['minutes', 'voters'],
  source_count: 2,
  confidence: 1,
  trust_tier: 'authoritative',
  verified_at: null,
};

/** SQL for the summary of the entity whose id is this expression. */
export const summaryOf = (kind: KindName, id: string): string => `(
  select to_jsonb(summary) from (
    select ${MARTS[kind].idColumn} as id, '${kind}' as kind, ${KINDS[kind].nameColumn} as name, ${TRUST_COLUMNS.join()}
    from ${MARTS[kind].name} where ${MARTS[kind].idColumn} = ${id}
  ) summary)`;
